<?xml version="1.0" encoding="UTF-8"?>
<ARMOURLIST>
  <ARMOUR>
    <uiIndex>0</uiIndex>
    <ubArmourClass>1</ubArmourClass>
    <ubProtection>10</ubProtection>
    <ubCoverage>75</ubCoverage>
  </ARMOUR>
</ARMOURLIST>
