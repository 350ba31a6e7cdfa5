// Reads the Dungeon Master bundle from C#:
//
//   tabard build content/dungeon-master -o dungeon.tbd
//   tabard generate content/dungeon-master --language csharp -o Generated
//   mcs Program.cs Generated/*.cs && mono Program.exe dungeon.tbd
using System;
using System.IO;
using System.Linq;

static class Program
{
    static int Main(string[] arguments)
    {
        try
        {
            var content = new Game.Content(File.ReadAllBytes(arguments[0]));
            Game.ItemsRecord sword = content.Items.Find("ITEM011").Value;
            Console.WriteLine(sword.Label + " offers " + string.Join(", ", sword.Combo.Value.Attacks.Select(slot => slot.Type.Label)));
            Console.WriteLine(content.Items.Count(item => item.Kind == Game.WeaponKind.Bow) + " items are bows");
            return 0;
        }
        catch (Tabard.BundleException refusal)
        {
            Console.WriteLine(refusal.Error + ": " + refusal.Message);
            return 1;
        }
    }
}
