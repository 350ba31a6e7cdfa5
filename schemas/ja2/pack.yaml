tabard: 1
since: "1.1"
doc: >
  Jagged Alliance 2 and its 1.13 mod: skill checks, locks, traps and doors, and the item tables under `TableData/`.
  Every table is optional, so that a mod's folder can be checked alone.
use:
  - skill-checks.yaml
  - locks.yaml
  - lock-rules.yaml
  - items.yaml
  - weapons.yaml
  - mercs.yaml
  - newer-tags.yaml
  - attachments.yaml
  - gear.yaml
  - backgrounds.yaml
  - item-lists.yaml
  - item-rules.yaml
  - gear-rules.yaml
  - charts.yaml
  - areas.yaml

rules:
  no-content:
    doc: Since every table is optional, this keeps a check of the wrong folder from passing.
    require: |
      count(items) + count(weapons) + count(explosives) + count(magazines) + count(armours) + count(ammo_types) +
      count(calibres) + count(attachments) + count(merges) + count(profiles) + count(starting_gear) +
      count(locks) + count(keys) + count(doors) + count(roster) + count(attachment_info) + count(attachment_slots) +
      count(incompatible_attachments) + count(compatible_face_items) + count(launchables) + count(combinations) +
      count(transformations) + count(pockets) + count(pocket_popups) + count(load_bearing_gear) + count(random_items) +
      count(foods) + count(food_opinions) + count(drugs) + count(clothes) + count(explosions) + count(structures) +
      count(backgrounds) + count(gun_choices) + count(item_choices) + count(imp_choices) + count(drop_rates) +
      count(dealer_stock) + count(merchants) > 0
    message: none of this pack's tables is found
    help: name the folder that holds `TableData`
    examples:
      pass: [{items: [{uiIndex: 0}]}]
      fail: [{items: []}]
