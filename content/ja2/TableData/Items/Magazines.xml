<?xml version="1.0" encoding="UTF-8"?>
<MAGAZINELIST>
  <MAGAZINE>
    <uiIndex>0</uiIndex>
    <ubCalibre>1</ubCalibre>
    <ubMagSize>15</ubMagSize>
    <ubAmmoType>0</ubAmmoType>
  </MAGAZINE>
  <MAGAZINE>
    <uiIndex>1</uiIndex>
    <ubCalibre>2</ubCalibre>
    <ubMagSize>5</ubMagSize>
    <ubAmmoType>0</ubAmmoType>
  </MAGAZINE>
</MAGAZINELIST>
