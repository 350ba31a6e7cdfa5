<?xml version="1.0" encoding="UTF-8"?>
<AMMOLIST>
  <AMMO>
    <uiIndex>0</uiIndex>
    <AmmoCaliber>None</AmmoCaliber>
  </AMMO>
  <AMMO>
    <uiIndex>1</uiIndex>
    <AmmoCaliber>9mm</AmmoCaliber>
  </AMMO>
  <AMMO>
    <uiIndex>2</uiIndex>
    <AmmoCaliber>7.62mm</AmmoCaliber>
  </AMMO>
</AMMOLIST>
