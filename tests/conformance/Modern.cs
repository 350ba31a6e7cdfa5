// What only .NET can show: spans, nullable references, and that nothing allocates.
#nullable enable
using System;
using System.Reflection;
using shop;

static class Modern
{
    static readonly Random Generator = new Random(1);

    static long Use(Content before, Content after)
    {
        WeaponsRecord axe = before.Weapons.Find("axe")!.Value;
        long sum = axe.Damage.Roll(Generator) + axe.Damage.Roll(sides => sides) + axe.IdUtf8.Length + axe.GetHashCode();
        sum += after.Prices.Find(axe, Rarity.Common)!.Value.Gold + before.Prices.Find("club", null)!.Value.Gold;
        sum += axe.Equals(before.Weapons.FindByCode("A1")!.Value) && axe == before.Weapons.Find("axe"u8) ? 1 : 0;
        sum += before.Weapons.Find("épée 剣 🗡 of some length") != null && before.Monsters.Find(-7)!.Value.Stats.TryGetValue("hp", out short hp) ? hp : 0;
        foreach (MonstersRecord monster in before.Monsters.Referrers(axe))
        {
            foreach (Drop drop in monster.Drops) sum += drop.Roll.Roll(Generator);
        }
        return sum;
    }

    public static void Check(Content before, Content after)
    {
        Use(before, after);
        long start = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 1000; ++i) Use(before, after);
        long allocated = GC.GetAllocatedBytesForCurrentThread() - start;
        Conform.Insist(allocated == 0, $"nothing allocates, as {allocated} bytes were");
        WeaponsRecord axe = before.Weapons[0];
        Conform.Insist(before.Weapons.Find(axe.IdUtf8) == axe && axe.CodeUtf8.SequenceEqual("A1"u8), "spans hold the text");
        NullabilityInfo code = new NullabilityInfoContext().Create(typeof(WeaponsRecord).GetProperty("Code")!);
        Conform.Insist(code.ReadState == NullabilityState.Nullable && axe.Id.Length == 3, "just an optional string may be null");
    }
}
