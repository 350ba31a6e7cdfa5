since: "1.1"
use: [items.yaml]

tables:
  items:
    fields:
      picture_name:
        only: []
        value: |
          "BigItems/" + (if ubGraphicType == 0 then "gun" else "p" + text(ubGraphicType) + "item") +
          (if ubGraphicNum < 10 then "0" else "") + text(ubGraphicNum)
      picture:
        doc: >
          Its large picture, which must exist where the layers have the graphics. They are taken not to where over 50
          pictures, and most of all, are missing, since a mod may bring a few and leave the rest in the game's archives.
        type: optional<asset>
        only: []
        value: |
          let missing = count(not exists(i.picture_name + ".sti") and not exists(i.picture_name + ".png") for i in items);
          if uiIndex == 0 or not exists("BigItems") or missing > max(50, count(items) / 2) then null
          else picture_name + (if exists(picture_name + ".png") then ".png" else ".sti")

functions:
  pockets_of_kit:
    doc: >
      Every pocket that a kit's items could go into: those of the gear that it has, and the default ones of a place where
      it wears none.
    args: {kit: gear_kit}
    value: |
      let bare = [if kit.lVest == null then 434 else 0, if kit.lLeftThigh == null or kit.lRightThigh == null then 428 else 0,
                  if kit.lCPack == null then 442 else 0, if kit.lBPack == null then 448 else 0];
      let gear = kit.carried + [items[n] for n in bare if n != 0 and n in items];
      [pocket for g in gear if g.usItemClass == 131072 and g.ubClassIndex in load_bearing_gear
       for pocket in load_bearing_gear[g.ubClassIndex].lbePocketIndex]
  pocket_takes:
    args: {pocket: pockets, item: items}
    value: |
      (pocket.pRestriction == 0 or bit_and(pocket.pRestriction, item.usItemClass) != 0) and
      (pocket.ItemCapacityPerSize["ItemCapacityPerSize" + text(item.ItemSize)] otherwise 0) > 0

rules:
  attachment-host:
    doc: The engine takes an absent item as item 0, so such a row lets something attach to an empty slot.
    for: attachments
    let:
      has_attachment: not known(attachmentIndex) or attachmentIndex != null
      has_host: not known(itemIndex) or itemIndex != null
    require: has_attachment == has_host
    at: itemIndex
    message: this attachment row has no {if has_host then "attachment" else "host"}
    help: give it both `attachmentIndex` and `itemIndex`, or delete it
    examples:
      pass: [{items: &two [{uiIndex: 1}, {uiIndex: 2}], attachments: [{attachmentIndex: 1, itemIndex: 2}]}]
      fail: [{items: *two, attachments: [{attachmentIndex: 1, itemIndex: 0}]}]

  launchable-host:
    doc: The engine stops reading launchables at a row that fires nothing, and no launcher is item 0.
    for: launchables
    let:
      is_launchable: not known(launchableIndex) or launchableIndex != null
      is_launcher: not known(itemIndex) or itemIndex != null
    require: is_launchable == is_launcher
    at: itemIndex
    message: this row has no {if is_launcher then "launchable" else "launcher"}
    help: give it both `launchableIndex` and `itemIndex`, or delete it
    examples:
      pass: [{items: *two, launchables: [{launchableIndex: 1, itemIndex: 2}]}]
      fail: [{items: *two, launchables: [{itemIndex: 2}]}]

  item-row:
    doc: The engine reads the row that an item names in another table unchecked, and a row that is not there is empty.
    for: items
    each: table in ["load_bearing_gear", "foods", "clothes", "random_items"]
    let:
      row: |
        if table == "foods" then FoodType else if table == "clothes" then clothestype
        else if table == "random_items" then randomitem else if usItemClass == 131072 then ubClassIndex else 0
      is_sound: |
        if table == "foods" then count(foods) == 0 or row in foods
        else if table == "clothes" then count(clothes) == 0 or row in clothes
        else if table == "random_items" then count(random_items) == 0 or row in random_items
        else count(load_bearing_gear) == 0 or row in load_bearing_gear
    when: uiIndex != 0 and row != 0
    require: is_sound
    message: item {uiIndex} ({szItemName}) points at row {row} of {table}, which does not exist
    examples:
      pass: [{items: [{uiIndex: 5, FoodType: 1}], foods: [{uiIndex: 1}]}]
      fail: [{items: [{uiIndex: 5, FoodType: 2}], foods: [{uiIndex: 1}]}]

  kit-pocket:
    doc: >
      A starting item that fits no pocket of its kit is forced into one that is closed, or is lost. Guns, blades, armour,
      face gear, load-bearing gear and attachments have places of their own, and size 99 is for the old inventory.
    severity: warning
    for: starting_gear
    each: [kit in GEARKIT, item in kit.carried]
    when: |
      count(pockets) > 0 and count(load_bearing_gear) > 0 and item != kit.mWeapon and item.Attachment == 0 and
      item.ItemSize != 99 and item.usItemClass not in [2, 4, 2048, 32768, 131072, 536870912]
    require: any(pocket_takes(pocket, item) for pocket in pockets_of_kit(kit))
    at: item
    message: "{mName}'s kit has {item.szItemName}, of size {item.ItemSize}, which fits none of its pockets"
    help: give the kit load-bearing gear that takes it, or a smaller item
    examples:
      pass:
        - items: [&vest {uiIndex: 1, usItemClass: 131072, ubClassIndex: 1}, {uiIndex: 2, ItemSize: 3}]
          load_bearing_gear: &gear [{lbeIndex: 1, lbePocketIndex1: 4}]
          pockets: &pocket [{pIndex: 4, ItemCapacityPerSize3: 1}]
          starting_gear: &kit [{mIndex: 0, GEARKIT: [{lVest: 1, mBig0: 2}]}]
      fail:
        - {items: [*vest, {uiIndex: 2, ItemSize: 9}], load_bearing_gear: *gear, pockets: *pocket, starting_gear: *kit}

  unknown-background:
    doc: A merc whose background is not in `Backgrounds.xml` has none.
    severity: warning
    for: profiles
    when: usBackground != 0 and count(backgrounds) > 0
    require: usBackground in backgrounds
    at: usBackground
    message: "{zNickname} has background {usBackground}, which is not in Backgrounds.xml"
    examples:
      pass: [{backgrounds: [{uiIndex: 2}], profiles: [{uiIndex: 0, usBackground: 2}]}]
      fail: [{backgrounds: [{uiIndex: 2}], profiles: [{uiIndex: 0, usBackground: 3}]}]
