<?xml version="1.0" encoding="UTF-8"?>
<items>
  <item id="short-sword" material="bronze" damage="1d6"/>
  <item id="long-sword" material="stele" damage="1d8+1">
    <requires level="3"/>
  </item>
  <item id="great-sword" material="steel" damage="3d6+2" rarity="rare">
    <requires level="8"/>
  </item>
</items>
