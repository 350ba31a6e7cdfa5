functions:
  class_table:
    doc: The name of the table that `ubClassIndex` points into for an item of this class; null if there is none.
    args: {class: int}
    value: |
      if class in [2, 4, 8, 16, 32, 64, 128] then "weapons" else if class in [256, 512] then "explosives"
      else if class == 1024 then "magazines" else if class == 2048 then "armours" else null
    examples:
      - class_table(512) == "explosives" and class_table(1) == null

rules:
  class-index:
    doc: >
      An item's class chooses the table that its `ubClassIndex` points into, and the engine reads that row unchecked.
      It looks weapons up by the item's own index too, so for them the two must agree.
    for: items
    let:
      table: class_table(usItemClass)
      rows: |
        if table == "weapons" then count(weapons) else if table == "explosives" then count(explosives)
        else if table == "magazines" then count(magazines) else count(armours)
      exists: |
        if table == "weapons" then ubClassIndex in weapons else if table == "explosives" then ubClassIndex in explosives
        else if table == "magazines" then ubClassIndex in magazines else ubClassIndex in armours
    when: uiIndex != 0 and table != null and rows > 0
    require: exists and (table != "weapons" or ubClassIndex == uiIndex)
    at: ubClassIndex
    message: >-
      item {uiIndex} ({szItemName}) points at row {ubClassIndex} of {table},
      {if exists then "but a weapon's row must be its own index" else "which does not exist"}
    fix: {ubClassIndex: if table == "weapons" and uiIndex in weapons then uiIndex else null}
    examples:
      pass: [{items: [{uiIndex: 5, usItemClass: 2, ubClassIndex: 5}], weapons: [{uiIndex: 5}]}]
      fail:
        - {items: [{uiIndex: 5, usItemClass: 2, ubClassIndex: 4}], weapons: [{uiIndex: 4}, {uiIndex: 5}]}
        - {items: [{uiIndex: 5, usItemClass: 2048, ubClassIndex: 9}], armours: [{uiIndex: 0}]}

  no-magazine:
    doc: A gun is loaded with a magazine of its calibre and size. Creature spit (13) and tank cannon (14) need none.
    for: weapons
    when: items[uiIndex].usItemClass == 2 and count(magazines) > 0 and ubCalibre not in [13, 14]
    require: any(m.ubCalibre == ubCalibre and m.ubMagSize == ubMagSize for m in magazines)
    at: ubMagSize
    message: >-
      weapon {uiIndex} ({items[uiIndex].szItemName}) takes {ubMagSize} rounds of calibre {ubCalibre}, and no magazine
      does
    examples:
      pass:
        - items: &gun [{uiIndex: 1, usItemClass: 2}]
          weapons: &pistol [{uiIndex: 1, ubCalibre: 2, ubMagSize: 15}]
          magazines: [{uiIndex: 0, ubCalibre: 2, ubMagSize: 15}]
      fail:
        - {items: *gun, weapons: *pistol, magazines: [{uiIndex: 0, ubCalibre: 2, ubMagSize: 30}]}

  unknown-calibre:
    doc: A calibre that `AmmoStrings.xml` lacks has no name in the game.
    severity: warning
    for: magazines
    when: count(calibres) > 0
    require: ubCalibre in calibres
    at: ubCalibre
    message: magazine {uiIndex} has calibre {ubCalibre}, which is not in AmmoStrings.xml
    examples:
      pass: [{calibres: [{uiIndex: 2}], magazines: [{uiIndex: 0, ubCalibre: 2}]}]
      fail: [{calibres: [{uiIndex: 2}], magazines: [{uiIndex: 0, ubCalibre: 3}]}]

  kit-ammo:
    doc: Ammunition in a starting kit that has a gun must fit one of its guns, or the merc arrives unable to reload.
    for: starting_gear
    each: [kit in GEARKIT, item in kit.carried]
    let:
      guns: "[i for i in kit.carried if i.usItemClass == 2 and i.uiIndex in weapons]"
      loaded: distinct(weapons[gun.uiIndex].ubCalibre for gun in guns)
      calibre: magazines[item.ubClassIndex].ubCalibre
    when: item.usItemClass == 1024 and calibre != null and len(guns) > 0
    require: calibre in loaded
    at: item
    message: >-
      {mName}'s kit has {item.szItemName} of calibre {calibre}, which does not fit
      {join([gun.szItemName for gun in guns], " or ")} (calibre {join(loaded, " or ")})
    examples:
      pass:
        - items: &armed [{uiIndex: 1, usItemClass: 2}, {uiIndex: 7, usItemClass: 1024}]
          weapons: *pistol
          magazines: [{uiIndex: 0, ubCalibre: 2}]
          starting_gear: &kit [{mIndex: 0, GEARKIT: [{mWeapon: 1, mBig0: 7}]}]
      fail:
        - {items: *armed, weapons: *pistol, magazines: [{uiIndex: 0, ubCalibre: 3}], starting_gear: *kit}
