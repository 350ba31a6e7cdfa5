<monsters>
  <monster name="beast" base="true"><stat name="health" value="10"/><drop>club</drop></monster>
  <monster name="wolf" parent="beast" weight="900 g" comment="fast"/>
  <monster name="rat" parent="beast"><nothing/></monster>
  <monster name="bat" parent="beast"/>
</monsters>
