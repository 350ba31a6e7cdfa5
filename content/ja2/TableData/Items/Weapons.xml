<?xml version="1.0" encoding="UTF-8"?>
<WEAPONLIST>
  <WEAPON>
    <uiIndex>1</uiIndex>
    <szWeaponName>Service pistol</szWeaponName>
    <ubCalibre>1</ubCalibre>
    <ubMagSize>15</ubMagSize>
    <ubImpact>22</ubImpact>
    <usRange>120</usRange>
    <ubShotsPer4Turns>13.5</ubShotsPer4Turns>
  </WEAPON>
  <WEAPON>
    <uiIndex>2</uiIndex>
    <szWeaponName>Hunting rifle</szWeaponName>
    <ubCalibre>2</ubCalibre>
    <ubMagSize>5</ubMagSize>
    <ubImpact>36</ubImpact>
    <usRange>600</usRange>
    <ubShotsPer4Turns>6</ubShotsPer4Turns>
  </WEAPON>
</WEAPONLIST>
