// The C# runtime's part in run.py.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using shop;

static class Conform
{
    public static void Insist(bool holds, string claim)
    {
        if (!holds) throw new InvalidOperationException("it is not so that " + claim);
    }

    static object Open(string reader, object source, Tabard.Checksum checksum)
    {
        try { return Activator.CreateInstance(Type.GetType(reader + ".Content"), source, checksum); }
        catch (TargetInvocationException failure) when (failure.InnerException is Tabard.BundleException) { return failure.InnerException; }
    }

    // It is read from its bytes and from a stream, and each record of the one that has a key is found in the other.
    static string ReadCase(string reader, string path)
    {
        byte[] bytes = File.ReadAllBytes(path);
        object content = Open(reader, bytes, Tabard.Checksum.Verify), streamed = Open(reader, new MemoryStream(bytes), Tabard.Checksum.Verify);
        var refusal = content as Tabard.BundleException;
        Insist(refusal != null ? refusal.Error == ((Tabard.BundleException)streamed).Error : Dump.Tables(content) == Dump.Tables(streamed), "a stream reads the same");
        if (refusal != null) return "[" + Dump.Text(refusal.Error.ToString()) + "," + Dump.Text(refusal.Message) + "]";
        var others = new Dictionary<string, object>();
        Dump.VisitTables(streamed, others.Add);
        Dump.VisitTables(content, (name, table) =>
        {
            if (new Tabard.Bundle(bytes).Shapes.Any(shape => shape.Name == name && shape.IsTable && shape.Key.Length == 0)) return;
            MethodInfo find = typeof(TabardExtensions).GetMethod("Find").MakeGenericMethod(table.GetType().GetGenericArguments());
            foreach (Tabard.IRecord record in (IEnumerable)table)
                Insist(((Tabard.IRecord)find.Invoke(null, new[] { others[name], new object[] { record } })).Row == record.Row, "each record is found by its key");
        });
        return Dump.Tables(content);
    }

    static void Say(object value) { Console.WriteLine(value ?? "none"); }
    static void Say(Tabard.Referrers<MonstersRecord> monsters) { Console.WriteLine(string.Join(" ", monsters.Select(monster => monster.Name))); }

    static void LookUp()
    {
        Content before, after = new Content(File.ReadAllBytes("reloaded.tbd"));
        Insist(!Content.TryOpen(new byte[40], out before) & Content.TryOpen(File.ReadAllBytes("shop.tbd"), out before), "TryOpen tells");
        Tabard.TableView<WeaponsRecord> weapons = before.Weapons;
        WeaponsRecord axe = weapons.Find("axe").Value, club = weapons.Find("club").Value;
        MonstersRecord rat = before.Monsters.Find(-7).Value, bat = before.Monsters.Find(8).Value;
        byte small;
        string text;
        short stat;
        Say(axe.Code);
        Say(weapons.Find("épée 剣 🗡 of some length")?.Code);
        Say(weapons.Find("Axe")?.Id);
        Say(rat.Name);
        Say(before.Prices.Find(axe, Rarity.Rare)?.Gold);
        Say(before.Prices.Find("club", null)?.Gold);
        Say(weapons.FindByCode("A1")?.Id);
        Say(weapons.FindBySerial(ulong.MaxValue)?.Id);
        Say(weapons.FindBySerial(9007199254740993)?.Code);
        Say(weapons.FindBySerial(9007199254740992)?.Id);
        Say(after.Prices.Find(axe, Rarity.Common)?.Gold);
        Say(after.Prices.Find(club, Rarity.Common)?.Gold);
        Say(((Tabard.IRecord)after.Weapons.Find(axe).Value).Row);
        Say(before.Prices.Find(rat, Rarity.Common)?.Gold);
        Say(before.Monsters.ReferrersByDrops(axe));
        Say(before.Monsters.Referrers(axe));
        Say(after.Monsters.ReferrersByFears(axe));
        Say(bat.Fears.TryGetValue(axe, out small) ? (object)small : null);
        Say(bat.Fears.TryGetValue("A1", out small) ? (object)small : null);
        Say(after.Monsters[0].Fears.TryGetValue(axe, out small) ? (object)small : null);
        Say(rat.Odds.TryGetValue(Rarity.Rare, out small) ? (object)small : null);
        Say(rat.Levels.TryGetValue(3, out text) ? text : null);
        Say(rat.Stats.TryGetValue("hp", out stat) ? (object)stat : null);
        Say(rat.Stats.TryGetValue("mp", out stat) ? (object)stat : null);
        Say(new SortedSet<WeaponsRecord>(new HashSet<WeaponsRecord> { axe, club, rat.Drops[0].Item }).Count);
        Say(string.Join(" ", weapons.Select(weapon => weapon.Damage.Roll(sides => sides))));
        Tabard.Dice dice = weapons[2].Damage;
        Say(dice.Lowest + " " + dice.Highest + " " + dice.Mean);
        Insist(before.Monsters.Find((object)"rat") == null && before.Monsters.Find((object)"8") == bat, "a key of another type throws nothing");
        Insist(dice.Equals(new Tabard.Dice("10-d4x2")) && !dice.Equals(axe.Damage), "dice are equal by their notation");
#if NETCOREAPP3_0_OR_GREATER
        Modern.Check(before, after);
#endif
    }

    static void Damage<T>(string path, int stride, Func<byte[], Tabard.Checksum, T> open, Action<T> use) where T : class
    {
        Func<byte[], Tabard.Checksum, T> tried = (bytes, checksum) =>
        {
            try { return open(bytes, checksum); }
            catch (Tabard.BundleException) { return null; }
        };
        byte[] good = File.ReadAllBytes(path);
        for (int size = 0; size < good.Length; ++size) Insist(tried(good.Take(size).ToArray(), Tabard.Checksum.Verify) == null, "a truncation is refused");
        for (int bit = 0; bit < good.Length * 8; bit += stride)
        {
            var bytes = (byte[])good.Clone();
            bytes[bit / 8] ^= (byte)(1 << bit % 8);
            Insist(tried(bytes, Tabard.Checksum.Verify) == null, "a flipped bit is refused");
            T content = tried(bytes, Tabard.Checksum.Skip);
            Console.Write(content != null ? 'o' : 'x');
            if (content != null && Dump.Tables(content) != "") use(content);
        }
        Console.WriteLine();
    }

    static void Main(string[] arguments)
    {
        foreach (string line in File.ReadAllLines("cases.txt")) Console.WriteLine(ReadCase(line.Split(' ')[0], line.Split(' ')[1]));
        LookUp();
        int stride = int.Parse(arguments[0]);
        Damage("every_type.tbd", stride, (bytes, checksum) => new every_type.Content(bytes, checksum), content => content.Prices.Find("axe", every_type.Rarity.Rare));
        Damage("shop.tbd", stride, (bytes, checksum) => new defaults.Content(bytes, checksum),
               content => content.Monsters.Referrers(content.Weapons.FindByCode("A1").GetValueOrDefault()).Count());
    }
}
