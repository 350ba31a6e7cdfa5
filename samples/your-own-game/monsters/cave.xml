<monsters>
  <monster name="imp" health="6">
    <cast>spark</cast>
  </monster>
  <monster name="imp-mage" extends="imp">
    <cast>frost</cast>
    <cast>fireball</cast>
  </monster>
</monsters>
