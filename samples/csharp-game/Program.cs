// Reads the Dungeon Master bundle, and a shop's items of three sorts, from C#:
//
//   tabard build content/dungeon-master -o dungeon.tbd
//   tabard generate content/dungeon-master --language csharp -o Generated
//   tabard build samples/armoury -o armoury.tbd
//   tabard generate samples/armoury --language csharp --namespace Armoury -o Generated
//   mcs Program.cs Generated/*.cs && mono Program.exe dungeon.tbd armoury.tbd
using System;
using System.IO;
using System.Linq;

static class Program
{
    // If the schema gains a variant, this no longer compiles until it has a line for that one.
    static string Describe(Armoury.ItemsRecord item)
    {
        return item.Visit(
            onWeapon: weapon => "deals " + weapon.Damage,
            onArmour: armour => "guards the " + armour.Covers,
            onPotion: potion => "heals " + potion.Heals,
            onUnrecognised: () => "needs a newer game");
    }

    static int Main(string[] arguments)
    {
        try
        {
            var content = new Game.Content(File.ReadAllBytes(arguments[0]));
            Game.ItemsRecord sword = content.Items.Find("ITEM011").Value;
            Console.WriteLine(sword.Label + " offers " + string.Join(", ", sword.Combo.Value.Attacks.Select(slot => slot.Type.Label)));
            Console.WriteLine(content.Items.Count(item => item.Kind == Game.WeaponKind.Bow) + " items are bows");
            foreach (Armoury.ItemsRecord item in new Armoury.Content(File.ReadAllBytes(arguments[1])).Items)
                Console.WriteLine(item.Name + " " + Describe(item));
            return 0;
        }
        catch (Tabard.BundleException refusal)
        {
            Console.WriteLine(refusal.Error + ": " + refusal.Message);
            return 1;
        }
    }
}
