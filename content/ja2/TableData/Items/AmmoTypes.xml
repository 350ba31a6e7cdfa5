<?xml version="1.0" encoding="UTF-8"?>
<AMMOTYPELIST>
  <AMMOTYPE>
    <uiIndex>0</uiIndex>
    <name>Ball</name>
    <numberOfBullets>1</numberOfBullets>
  </AMMOTYPE>
</AMMOTYPELIST>
