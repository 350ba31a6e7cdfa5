// A game written against version 1.1's generated C#. It prints what program.cpp does.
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
        var content = new Content(File.OpenRead(arguments[0]), Tabard.Checksum.Skip);
        foreach (WeaponsRecord w in content.Weapons)
        {
            Print(w.Id, w.Price, w.Serial, w.Rarity.ToString().ToLowerInvariant(), w.Traits.HasFlag(Trait.Heavy), w.Damage.Roll(sides => sides),
                  w.Icon.Path, w.Icon.Bytes.Count, w.Obtainable, w.Blade?.Reach ?? w.Bow.Value.Range);
            foreach (var entry in w.Resists) Print(entry.Key, entry.Value);
            foreach (Effect effect in w.Effects)
            {
                Print(effect.Visit(onHeal: heal => "heal " + heal.Amount, onGive: give => "give " + (give.What.Weapons?.Code ?? give.What.Chests.Value.Number),
                                   onSleep: sleep => "sleep", onOther: () => "other", onUnrecognised: () => "unrecognised"));
            }
        }
        WeaponsRecord axe = content.Weapons.FindByCode(7).Value;
        foreach (WeaponsRecord user in content.Weapons.ReferrersByMadeOf(axe)) Print(user.Id);
        Print(content.Messages.Find("de", "", "greeting").Value.Text);

        Content newer;
        Tabard.BundleException refusal;
        long ice;
        if (!Content.TryOpen(File.ReadAllBytes(arguments[0]), out newer, out refusal)) return 1;
        bool holds = axe == content.Weapons[0] && newer.Weapons.Find(axe).Value != axe && axe.Resists.TryGetValue("ice", out ice) && ice == -1;
        return holds && !Content.TryOpen(new byte[40], out newer, out refusal) && refusal.Error == Tabard.Error.Foreign ? 0 : 1;
    }
}
