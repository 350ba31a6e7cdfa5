// The tabard runtime for C#: binds the schema that code was generated from to a bundle's, by name, and finds records.
using System;
using System.Linq;
using System.Text;

namespace Tabard
{
    /// <summary>A field, or a list's items, as generated code expects it and as the bundle has it.</summary>
    public sealed class Field
    {
        static readonly double[] Scales = { 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9 };
        readonly string name;
        readonly Kind kind;
        readonly bool mayLack;
        readonly int bits, target;
        Column column;
        long[] members;
        internal Field items, keys;

        public Records Target { get; private set; }

        public Field(string name, Kind kind, bool mayLack, int bits, int target)
        {
            this.name = name;
            this.kind = kind;
            this.mayLack = mayLack;
            this.bits = bits;
            this.target = target;
        }

        public bool IsMissing { get { return column == null; } }
        public bool Has(uint row) { return column != null && column.IsPresent(row); }
        public ulong Cell(uint row) { return column.Cell(row); }
        public uint Row(uint row) { return (uint)Math.Min(column.Cell(row), uint.MaxValue); }
        internal uint First(uint row) { return row == 0 ? 0 : column.End(row - 1); }
        internal uint End(uint row) { return column.End(row); }

        public double Real(uint row)
        {
            long cell = unchecked((long)column.Cell(row));
            return column.Parameter == 255 ? BitConverter.Int64BitsToDouble(cell) : cell / Scales[column.Parameter];
        }

        public string Text(uint row)
        {
            ArraySegment<byte> text = column.Text(row);
            return Encoding.UTF8.GetString(text.Array, text.Offset, text.Count);
        }

        public Asset Asset(uint row)
        {
            bool isEmbedded = column.Items != null && column.Items.IsPresent(row) && column.Items.Cell(row) < (ulong)column.Bundle.Assets.Count;
            return new Asset(Text(row), isEmbedded ? column.Bundle.Assets[(int)column.Items.Cell(row)] : default(ArraySegment<byte>));
        }

        public long Member(uint row) { return Cell(row) < (ulong)members.Length ? members[Cell(row)] : long.MinValue; }

        public long Flags(uint row)
        {
            long stored = unchecked((long)Cell(row)), flags = 0;
            for (int i = 0; i < members.Length; ++i)
            {
                long own = column.Members[i].Value;
                if (own != 0 && (stored & own) == own) flags |= members[i];
            }
            return flags;
        }

        bool Holds(ulong value)
        {
            ulong highest = ulong.MaxValue >> (64 - bits + (kind == Kind.Integer ? 1 : 0));
            return column.Kind == Kind.Integer && value >> 63 != 0 ? kind == Kind.Integer && ~value <= highest : value <= highest;
        }

        internal void Bind(Shape shape, Binding binding)
        {
            string problem = Bind(shape.Fields.FirstOrDefault(one => one.Name == name), binding);
            if (problem != null) throw new BundleException(Error.Incompatible, "the bundle's " + shape.Name + "." + name + problem);
        }

        string Bind(Column stored, Binding binding)
        {
            column = stored;
            if (stored == null) return mayLack ? null : " is missing";
            bool areIntegers = (kind == Kind.Integer || kind == Kind.UnsignedInteger) && (stored.Kind == Kind.Integer || stored.Kind == Kind.UnsignedInteger);
            if (stored.Kind != kind && !areIntegers) return " has another type";
            if (stored.Presence.Count != 0 && !mayLack) return " is absent from some records";
            if (areIntegers && !(Holds(stored.Lowest) && Holds(stored.Highest))) return " has values that do not fit";
            if (stored.Members != null) members = stored.Members.Select(one => binding.Member(target, one.Key) ?? (kind == Kind.Flags ? 0 : long.MinValue)).ToArray();
            if (stored.Target != null && (Target = binding.Shapes[target]).Name != stored.Target.Name) return " has another type";
            if (kind < Kind.List) return null;
            return (items = binding.Fields[target]).Bind(stored.Items, binding) ?? (kind == Kind.Map ? (keys = binding.Fields[target + 1]).Bind(stored.Keys, binding) : null);
        }
    }

    /// <summary>A table, or all nested records of one type.</summary>
    public sealed class Records
    {
        const uint None = uint.MaxValue;
        readonly bool isTable, isOptional;
        readonly string key;
        readonly int first, count;
        Field[] fields;
        Shape shape;

        public readonly string Name;

        public Records(string name, bool isTable, bool isOptional, string key, int first, int count)
        {
            Name = name;
            this.isTable = isTable;
            this.isOptional = isOptional;
            this.key = key;
            this.first = first;
            this.count = count;
        }

        public Field this[int field] { get { return fields[first + field]; } }
        internal uint Rows { get { return shape != null ? shape.Rows : 0; } }

        internal void Bind(Bundle bundle, Binding binding)
        {
            fields = binding.Fields;
            shape = bundle.Shapes.FirstOrDefault(one => one.Name == Name && one.IsTable == isTable);
            if (shape == null && isOptional) return;
            if (shape == null) throw new BundleException(Error.Incompatible, "the bundle has no table " + Name);
            if (key != "" && string.Concat(shape.Key.Select(part => part.Name + ",")) != key) throw new BundleException(Error.Incompatible, "the bundle's " + Name + " has another key");
            for (int i = 0; i < count; ++i) this[i].Bind(shape, binding);
        }

        internal uint Find(object[] parts) { return shape != null ? Find(shape, (object[])parts.Clone(), 0) : None; }

        static ulong Mix(ulong hash, ulong word)
        {
            hash = unchecked((hash ^ word) * 0x9E3779B97F4A7C15);
            return hash ^ hash >> 32;
        }

        static ulong Hash(ulong hash, byte[] text, bool ignoresCase)
        {
            hash = Mix(hash, (ulong)text.Length);
            for (int at = 0; at <= text.Length; at += 8)
            {
                ulong word = 0;
                for (int i = Math.Min(at + 8, text.Length); i > at; --i) word = word << 8 | text[i - 1];
                hash = Mix(hash, ignoresCase ? word | 0x2020202020202020 : word);
            }
            return hash;
        }

        static int Fold(byte letter, bool ignoresCase) { return ignoresCase && letter >= 'A' && letter <= 'Z' ? letter + 32 : letter; }

        static bool Holds(Column column, uint row, object part, bool ignoresCase)
        {
            if (part == null || !column.IsPresent(row)) return part == null && !column.IsPresent(row);
            if (part is ulong) return column.Cell(row) == (ulong)part;
            ArraySegment<byte> held = column.Text(row);
            var text = (byte[])part;
            return held.Count == text.Length && !text.Where((letter, i) => Fold(letter, ignoresCase) != Fold(held.Array[held.Offset + i], ignoresCase)).Any();
        }

        // What the column stores for what the caller gave: null, a ulong, or UTF-8.
        static object ToCell(Column column, object part, int depth)
        {
            if (part == null) return null;
            if (part is IRecord) return (ulong)((IRecord)part).Row;
            if (column.Kind == Kind.String) return Encoding.UTF8.GetBytes(part.ToString());
            if (column.Kind == Kind.Enumeration)
            {
                string name = part is Enum ? Binding.NameOf((Enum)part) : part as string;
                return unchecked((ulong)Array.FindIndex(column.Members, one => name != null ? string.Equals(one.Key, name, StringComparison.OrdinalIgnoreCase) : one.Value == Convert.ToInt64(part)));
            }
            if (column.Kind != Kind.Reference) return part is ulong ? part : unchecked((ulong)Convert.ToInt64(part));
            if (depth > 32) return (ulong)None;
            if (column.TargetField == null) return (ulong)Find(column.Target, new[] { part }, depth + 1);
            object cell = ToCell(column.TargetField, part, depth + 1);
            uint row = 0;
            while (row < column.Target.Rows && !Holds(column.TargetField, row, cell, column.Target.IgnoresCase)) ++row;
            return (ulong)row;
        }

        static uint Find(Shape table, object[] parts, int depth)
        {
            if (parts.Length != table.Key.Length) return None;
            ulong hash = 0;
            for (int i = 0; i < parts.Length; ++i)
            {
                parts[i] = ToCell(table.Key[i], parts[i], depth);
                hash = parts[i] is byte[] ? Hash(hash, (byte[])parts[i], table.IgnoresCase) : Mix(hash, (ulong?)parts[i] ?? 0);
            }
            ulong slots = table.Index.Count, slot = (Mix(hash, 0) >> 32) * slots >> 32;
            for (ulong tried = 0; tried < slots; ++tried, slot = (slot + 1) % slots)
            {
                ulong entry = table.Index[slot], row = unchecked((entry >> 4) - 1);
                if (row >= table.Rows) break;
                if (((entry ^ hash) & 15) != 0) continue;
                if (!parts.Where((part, i) => !Holds(table.Key[i], (uint)row, part, table.IgnoresCase)).Any()) return (uint)row;
            }
            return None;
        }
    }

    public sealed class Binding
    {
        readonly Type[] enumerations;
        internal readonly Field[] Fields;
        public readonly Records[] Shapes;

        public Binding(byte[] bytes, Records[] shapes, Field[] fields, Type[] enumerations)
        {
            Shapes = shapes;
            Fields = fields;
            this.enumerations = enumerations;
            var bundle = new Bundle(bytes);
            foreach (Records shape in shapes) shape.Bind(bundle, this);
        }

        /// <summary>The name that content knows a member by; null for one that is not recognised.</summary>
        public static string NameOf(Enum member)
        {
            var field = member.GetType().GetField(member.ToString());
            return field == null ? null : field.GetCustomAttributes(false).OfType<NameAttribute>().Select(name => name.Name).FirstOrDefault();
        }

        internal long? Member(int enumeration, string name)
        {
            var field = enumerations[enumeration].GetFields().FirstOrDefault(one => one.GetCustomAttributes(false).OfType<NameAttribute>().Any(known => known.Name == name));
            return field != null ? (long)field.GetRawConstantValue() : (long?)null;
        }
    }
}
