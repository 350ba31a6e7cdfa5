// A game written against version 1's generated C#. It prints what program.cpp does.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Game;

static class Program
{
    static void Print(params object[] values)
    {
        Console.WriteLine(string.Join(" ", values.Select(value => value is bool ? ((bool)value ? "1" : "0") : Convert.ToString(value, CultureInfo.InvariantCulture))));
    }

    static int Main(string[] arguments)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        var content = new Content(File.ReadAllBytes(arguments[0]));
        foreach (WeaponsRecord w in content.Weapons)
        {
            Print(w.Id, w.Class_, w.Class, w.Equip1hand, w.Serial, w.Weight, w.Rarity.ToString().ToLowerInvariant(), w.Traits.HasFlag(Trait.Heavy),
                  w.Damage.Roll(sides => sides), w.Note ?? "-", w.Icon.Value.Path, w.Icon.Value.Bytes.Count, w.Material.Hardness,
                  w.Upgrade?.Id ?? "-", w.Finisher?.Name ?? "-", w.Spares != null, (long)(w.Ratio * 1000000));
            foreach (Effect effect in w.Effects) Print(effect.Name, effect.Odds, effect.Then.Count);
            foreach (long? cell in w.Grid.SelectMany(row => row)) Print(cell ?? 99);
            foreach (var entry in w.Recipe) Print(entry.Key.Name, entry.Value);
        }
        WeaponsRecord axe = content.Weapons.Find("AXE").Value;
        Print(content.Prices.Find(axe, Rarity.Legendary).Value.Gold, content.Prices.Find("club", null).Value.Gold, content.Monsters.Find("wolf").Value.Health,
              content.Monsters.Find("bat") != null, content.Tiles.Find(13).Value.Height, content.Tiles[0].Tags[1], content.Tiles.Count);
        try { new Content(new byte[40]); }
        catch (Tabard.BundleException refusal) when (refusal.Error == Tabard.Error.Foreign) { return 0; }
        return 1;
    }
}
