// Prints a line for every value of a bundle, as by_name.cpp does, through the columns of the runtime that it is compiled with.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Tabard;

static class ByName
{
    static string Text(Column column, uint row)
    {
        ArraySegment<byte> bytes = column.Text(row);
        return Encoding.UTF8.GetString(bytes.Array, bytes.Offset, bytes.Count);
    }

    static void Print(string path, Shape shape, uint row)
    {
        foreach (Column field in shape.Fields) Print(path + "." + field.Name, field, row);
    }

    static void Print(string path, Column column, uint row)
    {
        if (!column.IsPresent(row)) return;
        ulong cell = column.Cell(row);
        switch (column.Kind)
        {
            case Kind.Record: Print(path, column.Target, (uint)cell); break;
            case Kind.Reference: Print(path, column.Target.Key[0], (uint)cell); break;
            case Kind.List:
            case Kind.Map:
                for (uint first = row == 0 ? 0 : column.End(row - 1), at = first; at < column.End(row); ++at)
                    Print(path + "." + (column.Kind == Kind.Map ? Text(column.Keys, at) : (at - first).ToString()), column.Items, at);
                break;
            case Kind.String:
            case Kind.Dice: Console.WriteLine(path + "=" + Text(column, row)); break;
            case Kind.Enumeration: Console.WriteLine(path + "=" + column.Members[cell].Key); break;
            case Kind.Real: Console.WriteLine(path + "=" + ((long)cell / Math.Pow(10, column.Parameter)).ToString(CultureInfo.InvariantCulture)); break;
            default: Console.WriteLine(path + "=" + cell); break;
        }
    }

    static void Main(string[] arguments)
    {
        foreach (Shape table in new Bundle(File.ReadAllBytes(arguments[0])).Shapes.Where(shape => shape.IsTable))
        {
            for (uint row = 0; row < table.Rows; ++row) Print(table.Name + "." + row, table, row);
        }
    }
}
