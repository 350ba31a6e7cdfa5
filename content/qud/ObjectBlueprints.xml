<?xml version="1.0" encoding="utf-8"?>
<objects>
  <object Name="Glass_Base">
    <part Name="Physics" Weight="3" UsesTwoSlots="false" />
    <part Name="MeleeWeapon" Skill="LongBlades" />
    <tag Name="BaseObject" Value="*noinherit" />
  </object>

  <object Name="Glass_Shard" Inherits="Glass_Base">
    <part Name="Render" DisplayName="wrapped glass shard" />
    <part Name="MeleeWeapon" BaseDamage="1d3" MaxStrengthBonus="1" Skill="ShortBlades" />
    <tag Name="Tier" Value="0" />
  </object>

  <object Name="Glass_Stiletto" Inherits="Glass_Shard">
    <part Name="Render" DisplayName="drawn-glass stiletto" />
    <part Name="MeleeWeapon" BaseDamage="1d6" MaxStrengthBonus="4" HitBonus="1" />
    <tag Name="Tier" Value="3" />
  </object>

  <object Name="Glass_Sabre" Inherits="Glass_Base">
    <part Name="Render" DisplayName="dune-glass sabre" />
    <part Name="MeleeWeapon" BaseDamage="1d6" MaxStrengthBonus="3" />
    <tag Name="Tier" Value="2" />
  </object>

  <object Name="Glass_FulguriteSabre" Inherits="Glass_Sabre">
    <part Name="Render" DisplayName="fulgurite sabre" />
    <part Name="MeleeWeapon" BaseDamage="2d6" MaxStrengthBonus="6" />
    <tag Name="Tier" Value="5" />
  </object>

  <object Name="Glass_Maul" Inherits="Glass_Base">
    <part Name="Render" DisplayName="two-handed slag maul" />
    <part Name="Physics" Weight="14" UsesTwoSlots="true" />
    <part Name="MeleeWeapon" BaseDamage="2d4+1" MaxStrengthBonus="5" PenBonus="1" Skill="Cudgel" />
    <tag Name="Tier" Value="4" />
  </object>

  <object Name="Glass_ObsidianMaul" Inherits="Glass_Maul">
    <part Name="Render" DisplayName="two-handed obsidian maul" />
    <part Name="MeleeWeapon" BaseDamage="3d6" MaxStrengthBonus="8" />
    <tag Name="Tier" Value="7" />
  </object>

  <object Name="Glass_Ornament" Inherits="Glass_Sabre">
    <part Name="Render" DisplayName="ceremonial glass sabre" />
    <removepart Name="MeleeWeapon" />
    <tag Name="Tier" Value="*delete" />
  </object>
</objects>
