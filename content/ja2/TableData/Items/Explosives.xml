<?xml version="1.0" encoding="UTF-8"?>
<EXPLOSIVELIST>
  <EXPLOSIVE>
    <uiIndex>0</uiIndex>
    <ubDamage>45</ubDamage>
    <ubRadius>1</ubRadius>
  </EXPLOSIVE>
</EXPLOSIVELIST>
