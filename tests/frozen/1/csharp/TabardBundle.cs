// The tabard runtime for C#: opens a bundle in place. docs/bundle-format.md specifies the format.
using System;
using System.Collections.Generic;
using System.Text;

namespace Tabard
{
    public enum Error { None, Foreign, Truncated, Damaged, Newer, Compressed, Incompatible }

    public enum Kind : byte { None, Boolean, Integer, UnsignedInteger, Real, String, Dice, Asset, Enumeration, Flags, Record, Reference, List, Map }

    public sealed class BundleException : Exception
    {
        public readonly Error Error;
        public BundleException(Error error, string message) : base(message) { Error = error; }
    }

    /// <summary>Unsigned integers of one width, back to back.</summary>
    internal struct Packed
    {
        public byte[] Bytes;
        public long Start;
        public uint Count;
        public int Bits;

        public ulong this[ulong index]
        {
            get
            {
                if (index >= Count) return 0;
                long bit = (long)index * Bits;
                ulong word = Bundle.Load64(Bytes, Start + (bit >> 3)) >> (int)(bit & 7);
                return Bits == 64 ? word : word & ((1UL << Bits) - 1);
            }
        }
    }

    internal sealed class Column
    {
        public Bundle Bundle;
        public string Name;
        public Kind Kind;
        public byte Parameter;
        public Packed Cells, Dictionary, Presence;
        public ulong Lowest, Highest;
        public KeyValuePair<string, long>[] Members;
        public Shape Target;
        public Column TargetField, Items, Keys;

        public bool IsPresent(uint row) { return row < Cells.Count && (Presence.Count == 0 || Presence[row] != 0); }
        public ulong Cell(uint row) { return unchecked(Lowest + (Dictionary.Count == 0 ? Cells[row] : Dictionary[Cells[row]])); }
        public uint End(uint row) { return row < Cells.Count ? (uint)Math.Min(Cell(row), Items.Cells.Count) : 0; }

        public ArraySegment<byte> Text(uint row)
        {
            ulong span = Cell(row), offset = span >> Parameter, size = span - (offset << Parameter), room = (ulong)Bundle.Text.Count;
            return offset < room && size < room - offset ? new ArraySegment<byte>(Bundle.Bytes, Bundle.Text.Offset + (int)offset, (int)size) : new ArraySegment<byte>(Bundle.Bytes, 0, 0);
        }
    }

    internal sealed class Shape
    {
        public string Name;
        public bool IsTable, IgnoresCase;
        public uint Rows;
        public Column[] Fields, Key;
        public Packed Index;
    }

    internal sealed class Bundle
    {
        const uint None = uint.MaxValue;
        static readonly byte[] Magic = { 0x89, (byte)'T', (byte)'B', (byte)'D', 13, 10, 26, 10 };
        static readonly uint[] ChecksumTable = MakeChecksumTable();

        public readonly byte[] Bytes;
        public readonly ArraySegment<byte> Text;
        public readonly Shape[] Shapes;
        public readonly List<ArraySegment<byte>> Assets = new List<ArraySegment<byte>>();
        readonly Dictionary<string, ArraySegment<byte>> sections = new Dictionary<string, ArraySegment<byte>>();
        readonly Column[] columns;

        public Bundle(byte[] bytes)
        {
            Bytes = bytes;
            CheckHeader();
            var whole = new ArraySegment<byte>(bytes);
            Check(Load32(20) <= 256 && 32 + Load32(20) * 12 <= bytes.Length);
            for (int at = 32; at < 32 + Load32(20) * 12; at += 12) sections[Encoding.ASCII.GetString(bytes, at, 4)] = Slice(whole, at + 4);
            Text = Section("TEXT");
            for (uint i = 0; i < Section("ASET").Count / 8; ++i) Assets.Add(Slice(Section("BLOB"), Entry("ASET", 8, i)));
            columns = new Column[Section("COLS").Count / 64];
            Shapes = new Shape[Section("SHAP").Count / 44];
            for (int i = 0; i < columns.Length; ++i) columns[i] = new Column { Bundle = this };
            for (uint i = 0; i < Shapes.Length; ++i) Shapes[i] = ReadShape(Entry("SHAP", 44, i));
            for (uint i = 0; i < columns.Length; ++i) ReadColumn(i, Entry("COLS", 64, i));
        }

        public static ulong Load64(byte[] bytes, long at)
        {
            if (BitConverter.IsLittleEndian) return BitConverter.ToUInt64(bytes, (int)at);
            ulong word = 0;
            for (int i = 7; i >= 0; --i) word = word << 8 | bytes[at + i];
            return word;
        }

        uint Load32(int at) { return Bytes[at] | (uint)Bytes[at + 1] << 8 | (uint)Bytes[at + 2] << 16 | (uint)Bytes[at + 3] << 24; }

        static uint[] MakeChecksumTable()
        {
            var table = new uint[256];
            for (uint i = 0; i < 256; ++i)
            {
                table[i] = i;
                for (int bit = 0; bit < 8; ++bit) table[i] = table[i] >> 1 ^ ((table[i] & 1) != 0 ? 0xEDB88320 : 0);
            }
            return table;
        }

        static void Check(bool holds)
        {
            if (!holds) throw new BundleException(Error.Damaged, "the bundle is damaged");
        }

        void CheckHeader()
        {
            if (Bytes.Length >= 4 && Load32(0) == 0xFD2FB528) throw new BundleException(Error.Compressed, "the bundle is a zstd frame: decompress it first");
            for (int i = 0; i < Math.Min(Magic.Length, Bytes.Length); ++i)
            {
                if (Bytes[i] != Magic[i]) throw new BundleException(Error.Foreign, "this is not a tabard bundle");
            }
            if (Bytes.Length < 32 || (ulong)Bytes.Length < Load64(Bytes, 24)) throw new BundleException(Error.Truncated, "the bundle is truncated");
            uint sum = uint.MaxValue;
            for (int i = 12; i < Bytes.Length; ++i) sum = sum >> 8 ^ ChecksumTable[(sum ^ Bytes[i]) & 0xFF];
            Check((ulong)Bytes.Length == Load64(Bytes, 24) && ~sum == Load32(8) && (Load32(12) & 0xFFFF) != 0);
            if ((Load32(12) & 0xFFFF) > 1 || Load32(16) != 0) throw new BundleException(Error.Newer, "the bundle is newer than this program can read");
        }

        ArraySegment<byte> Section(string tag) { return sections.ContainsKey(tag) ? sections[tag] : new ArraySegment<byte>(Bytes, 0, 0); }

        int Entry(string tag, int size, long number)
        {
            Check(number < Section(tag).Count / size);
            return Section(tag).Offset + (int)number * size;
        }

        ArraySegment<byte> Slice(ArraySegment<byte> of, int span)
        {
            Check((long)Load32(span) + Load32(span + 4) <= of.Count);
            return new ArraySegment<byte>(Bytes, of.Offset + (int)Load32(span), (int)Load32(span + 4));
        }

        string Name(int span) { return Encoding.UTF8.GetString(Bytes, Slice(Text, span).Offset, Slice(Text, span).Count); }

        Packed ReadPacked(uint offset, uint count, uint bits)
        {
            Check((bits <= 57 || bits == 64) && offset + ((long)count * bits + 7) / 8 + 8 <= Section("DATA").Count);
            return new Packed { Bytes = Bytes, Start = Section("DATA").Offset + offset, Count = count, Bits = (int)bits };
        }

        static T At<T>(T[] items, long number)
        {
            Check(number < items.Length);
            return items[number];
        }

        Shape ReadShape(int at)
        {
            Check(Load32(at + 12) <= Bytes.LongLength * 8 && Load32(at + 20) <= columns.Length && Load32(at + 28) <= Load32(at + 20));
            var shape = new Shape
            {
                Name = Name(at), IsTable = (Load32(at + 8) & 1) != 0, IgnoresCase = (Load32(at + 8) & 2) != 0, Rows = Load32(at + 12),
                Fields = new Column[Load32(at + 20)], Key = new Column[Load32(at + 28)], Index = ReadPacked(Load32(at + 36), Load32(at + 32), Load32(at + 40)),
            };
            for (long i = 0; i < shape.Fields.Length; ++i) shape.Fields[i] = At(columns, Load32(at + 16) + i);
            for (long i = 0; i < shape.Key.Length; ++i) shape.Key[i] = At(shape.Fields, Load32(Entry("KEYS", 4, Load32(at + 24) + i)));
            return shape;
        }

        KeyValuePair<string, long>[] ReadMembers(int at)
        {
            Check(Load32(at + 16) <= Section("MEMB").Count / 16);
            var members = new KeyValuePair<string, long>[Load32(at + 16)];
            for (long i = 0; i < members.Length; ++i)
            {
                int member = Entry("MEMB", 16, Load32(at + 12) + i);
                members[i] = new KeyValuePair<string, long>(Name(member), unchecked((long)Load64(Bytes, member + 8)));
            }
            return members;
        }

        void ReadColumn(uint number, int at)
        {
            Column column = columns[number];
            uint count = Load32(at + 16), target = Load32(at + 20), child = Load32(at + 24);
            Check(Bytes[at + 8] >= 1 && Bytes[at + 8] <= (byte)Kind.Map && count <= Bytes.LongLength * 8);
            column.Name = Name(at);
            column.Kind = (Kind)Bytes[at + 8];
            column.Parameter = Bytes[at + 10];
            column.Cells = ReadPacked(Load32(at + 32), count, Bytes[at + 11]);
            column.Dictionary = ReadPacked(Load32(at + 36), Load32(at + 40), Bytes[at + 12]);
            if (Load32(at + 28) != None) column.Presence = ReadPacked(Load32(at + 28), count, 1);
            column.Lowest = Load64(Bytes, at + 48);
            column.Highest = Load64(Bytes, at + 56);
            Check(column.Kind != Kind.Real || column.Parameter <= 9 || column.Parameter == 255);
            if (column.Kind == Kind.Enumeration || column.Kind == Kind.Flags) column.Members = ReadMembers(Entry("ENUM", 20, target));
            if (column.Kind == Kind.Record || column.Kind == Kind.Reference)
            {
                column.Target = At(Shapes, target);
                Check(column.Target.IsTable == (column.Kind == Kind.Reference));
                if (Load32(at + 44) != None) column.TargetField = At(column.Target.Fields, Load32(at + 44));
            }
            if (column.Kind >= Kind.List || (column.Kind == Kind.Asset && child != None))
            {
                Check(child > number);
                column.Items = At(columns, child);
                if (column.Kind == Kind.Map) column.Keys = At(columns, child + 1L);
            }
        }
    }
}
