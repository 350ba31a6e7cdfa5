<monsters>
  <monster name="wolf" merge="true"><stat name="health" value="-70000"/></monster>
  <monster remove="bat"/>
</monsters>
