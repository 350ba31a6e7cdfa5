// Writes all that generated code reads of a bundle, as dump.h does.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using Tabard;

static class Dump
{
    public static string Text(string text) { return "\"" + string.Concat(text.Select(c => c < ' ' || c > '~' || c == '"' || c == '\\' ? "\\u" + ((int)c).ToString("x4") : c.ToString())) + "\""; }

    static string Object(Action<Action<string, object>> visit, bool holdsTables)
    {
        var parts = new List<string>();
        visit((name, value) => parts.Add(Text(name) + ":" + Value(value, holdsTables)));
        return "{" + string.Join(",", parts) + "}";
    }

    static string Value(object value, bool isTop = false)
    {
        if (value == null) return "null";
        if (value is bool) return (bool)value ? "true" : "false";
        if (value is double) return ((double)value).ToString("G17", CultureInfo.InvariantCulture);
        if (value is string || value is Dice) return Text(value.ToString());
        if (value is Asset)
        {
            ArraySegment<byte> bytes = ((Asset)value).Bytes;
            return Text(value + (bytes.Count == 0 ? "" : "=" + Encoding.UTF8.GetString(bytes.Array, bytes.Offset, bytes.Count)));
        }
        Type type = value.GetType();
        if (value is Enum && !type.IsDefined(typeof(FlagsAttribute), false)) return Text(Binding.NameOf((Enum)value) ?? "");
        if (value is Enum) return Value(Enum.GetValues(type).Cast<Enum>().Where(((Enum)value).HasFlag).Select(Binding.NameOf).ToList());
        var record = value as IRecord;
        if (record != null) return isTop || record.Table == null ? Object(record.VisitFields, false) : "{\"$table\":" + Text(record.Table) + ",\"$row\":" + record.Row + "}";
        if (value is IEnumerable) return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(item => Value(item, isTop))) + "]";
        if (type.IsPrimitive) return Convert.ToString(value, CultureInfo.InvariantCulture);
        return Value(new[] { type.GetProperty("Key").GetValue(value, null), type.GetProperty("Value").GetValue(value, null) });
    }

    public static void VisitTables(object content, Action<string, object> visit) { content.GetType().GetMethod("VisitTables").Invoke(content, new object[] { visit }); }
    public static string Tables(object content) { return Object(visit => VisitTables(content, visit), true); }
}
