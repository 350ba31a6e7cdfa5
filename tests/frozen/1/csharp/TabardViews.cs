// The tabard runtime for C#: the views that generated code is made of. Only reading text or finding a key allocates.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;

namespace Tabard
{
    /// <summary>The name that content knows an enum's member by.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class NameAttribute : Attribute
    {
        public readonly string Name;
        public NameAttribute(string name) { Name = name; }
    }

    public interface IRecord
    {
        /// <summary>Null for a nested record.</summary>
        string Table { get; }
        /// <summary>Its place in the table, which means nothing in another bundle.</summary>
        uint Row { get; }
        void VisitFields(Action<string, object> visit);
    }

    public struct Asset
    {
        public readonly string Path;
        /// <summary>Empty unless the bundle was built with --embed-assets.</summary>
        public readonly ArraySegment<byte> Bytes;
        public Asset(string path, ArraySegment<byte> bytes) { Path = path; Bytes = bytes; }
        public override string ToString() { return Path; }
    }

    public struct Dice
    {
        public readonly string Notation;
        public Dice(string notation) { Notation = notation; }
        public override string ToString() { return Notation; }

        public long Roll(Random random) { return Roll(sides => random.Next(sides) + 1); }

        /// <summary>die(sides) is the game's own die: it gives a number from 1 to sides.</summary>
        public long Roll(Func<int, int> die)
        {
            string[] ends = Notation.Split('-');
            if (ends.Length == 2 && ends[0] != "" && Notation.IndexOfAny(new[] { 'd', 'x', '+' }) < 0) return Number(ends[0]) - 1 + die(Number(ends[1]) - Number(ends[0]) + 1);
            long total = 0;
            foreach (string term in Notation.Replace("-", "+-").Split(new[] { '+' }, StringSplitOptions.RemoveEmptyEntries))
            {
                string[] factors = term.TrimStart('-').Split('x'), dice = factors[0].Split('d');
                long sum = dice.Length == 1 ? Number(dice[0]) : 0;
                for (int left = dice.Length == 1 ? 0 : dice[0] == "" ? 1 : Number(dice[0]); left > 0; --left) sum += die(Number(dice[1]));
                total += sum * (factors.Length > 1 ? Number(factors[1]) : 1) * (term[0] == '-' ? -1 : 1);
            }
            return total;
        }

        static int Number(string digits) { return int.Parse(digits, CultureInfo.InvariantCulture); }
    }

    public struct Enumerator<TList, T> : IEnumerator<T> where TList : IReadOnlyList<T>
    {
        TList list;
        int index;
        internal Enumerator(TList list) { this.list = list; index = -1; }
        public T Current { get { return list[index]; } }
        object IEnumerator.Current { get { return Current; } }
        public bool MoveNext() { return ++index < list.Count; }
        public void Reset() { index = -1; }
        public void Dispose() { }
    }

    /// <summary>A list; a map is a list of key-value pairs.</summary>
    public struct ListView<T> : IReadOnlyList<T>
    {
        readonly Field field;
        readonly uint first, end;
        readonly Func<Field, Field, uint, T> read;

        public ListView(Field field, uint row, Func<Field, Field, uint, T> read)
        {
            this.field = field;
            this.read = read;
            first = field.First(row);
            end = Math.Max(first, field.End(row));
        }

        public int Count { get { return (int)(end - first); } }

        public T this[int index]
        {
            get
            {
                if (index < 0 || index >= Count) throw new ArgumentOutOfRangeException("index");
                return read(field.items, field.keys, first + (uint)index);
            }
        }

        public Enumerator<ListView<T>, T> GetEnumerator() { return new Enumerator<ListView<T>, T>(this); }
        IEnumerator<T> IEnumerable<T>.GetEnumerator() { return GetEnumerator(); }
        IEnumerator IEnumerable.GetEnumerator() { return GetEnumerator(); }
    }

    public struct TableView<T> : IReadOnlyList<T> where T : struct
    {
        readonly Records records;
        readonly Func<Records, uint, T> make;

        public TableView(Records records, Func<Records, uint, T> make) { this.records = records; this.make = make; }

        public int Count { get { return (int)records.Rows; } }

        public T this[int row]
        {
            get
            {
                if (row < 0 || row >= Count) throw new ArgumentOutOfRangeException("row");
                return make(records, (uint)row);
            }
        }

        /// <summary>Takes one argument for each field of the key. For a reference, that is the record or its key.</summary>
        public T? Find(params object[] key)
        {
            uint row = records.Find(key);
            return row < records.Rows ? make(records, row) : (T?)null;
        }

        public Enumerator<TableView<T>, T> GetEnumerator() { return new Enumerator<TableView<T>, T>(this); }
        IEnumerator<T> IEnumerable<T>.GetEnumerator() { return GetEnumerator(); }
        IEnumerator IEnumerable.GetEnumerator() { return GetEnumerator(); }
    }
}
