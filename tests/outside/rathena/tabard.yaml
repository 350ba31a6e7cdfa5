# rAthena's pre-renewal items and monsters. Check with `--layer` naming the folder that holds `db`.
tabard: 1
enums:
  item_type: [Healing, Usable, Etc, Armor, Weapon, Card, PetEgg, PetArmor, Ammo, DelayConsume, ShadowGear, Cash]
  size: [Small, Medium, Large]
flags:
  location: [Head_Top, Head_Mid, Head_Low, Armor, Right_Hand, Left_Hand, Garment, Shoes, Right_Accessory, Left_Accessory,
             Costume_Head_Top, Costume_Head_Mid, Costume_Head_Low, Costume_Garment, Ammo, Both_Hand, Both_Accessory]
types:
  drop:
    fields:
      Item: ref<items.AegisName>
      Rate: {type: u16, max: 10000}
      StealProtected: {type: bool, default: false}
  group_item:
    fields:
      Item: ref<items.AegisName>
      Rate: {type: u32, default: 0}
tables:
  items:
    from: {files: "db/pre-re/item_db*.yml", records: Body}
    key: Id
    unknown: typos
    ignore_case: [keys]
    fields:
      Id: u32
      AegisName: {type: string, unique: true}
      Name: string
      Type: {type: item_type, default: Etc}
      Buy: optional<u32>
      Sell: optional<u32>
      Weight: {type: u32, default: 0}
      Attack: {type: u16, default: 0}
      Defense: {type: u16, default: 0}
      Slots: {type: u8, max: 4, default: 0}
      Jobs: map<bool>
      Locations: location
      Script: optional<string>
  monsters:
    from: {files: db/pre-re/mob_db.yml, records: Body}
    key: Id
    unknown: typos
    fields:
      Id: u32
      AegisName: {type: string, unique: true}
      Name: string
      Level: {type: u16, default: 1}
      Hp: {type: u32, default: 1}
      Attack: {type: u32, default: 0}
      Attack2: {type: u32, default: 0}
      Size: {type: size, default: Small}
      Drops: list<drop>
      MvpDrops: list<drop>
  item_groups:
    from: {files: db/pre-re/item_group_db.yml, records: Body}
    key: Group
    unknown: typos
    fields:
      Group: string
      items: {type: list<group_item>, from: SubGroups/List}
  combos:
    from: {files: db/pre-re/item_combos.yml, records: Body/Combos}
    fields:
      Combo: {type: list<ref<items.AegisName>>, min_items: 2}
