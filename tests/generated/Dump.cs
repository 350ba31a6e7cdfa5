// Prints all that generated code reads of bundles, as dump.h does. The arguments are namespaces and bundles in turn.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using Tabard;

static class Dump
{
    static string Text(string text) { return "\"" + string.Concat(text.Select(c => c < ' ' || c > '~' || c == '"' || c == '\\' ? "\\u" + ((int)c).ToString("x4") : c.ToString())) + "\""; }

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

    static void Main(string[] arguments)
    {
        for (int i = 0; i < arguments.Length; i += 2)
        {
            try
            {
                object content = Activator.CreateInstance(Type.GetType(arguments[i] + ".Content"), File.ReadAllBytes(arguments[i + 1]));
                Console.WriteLine(Object(visit => content.GetType().GetMethod("VisitTables").Invoke(content, new object[] { visit }), true));
            }
            catch (TargetInvocationException failure) when (failure.InnerException is BundleException)
            {
                Console.WriteLine(Text(failure.InnerException.Message));
            }
        }
        var every = new every_type.Content(File.ReadAllBytes("every_type.tbd"));
        every_type.WeaponsRecord axe = every.Weapons.Find("AXE").Value;
        bool finds = every.Prices.Find(axe, every_type.Rarity.Rare).Value.Gold == 90 && every.Prices.Find("club", null).Value.Gold == 2 &&
                     every.Materials.Find(900).Value.Name == "iron" && every.Weapons.Find("a long name of nothing") == null;
        Environment.Exit(finds && axe.Damage.Roll(sides => sides) == 13 && new Dice("2-4").Roll(sides => 1) == 2 && new Dice("10-d4x2").Roll(sides => sides) == 2 ? 0 : 1);
    }
}
