# Each tag has the type in which the engine stores it, whatever its prefix says.
since: "1.1"

tables:
  attachment_info:
    from: {files: "TableData/{,Items/}AttachmentInfo.xml", records: ATTACHMENTINFOLIST/ATTACHMENTINFO}
    key: uiIndex
    <<: &engine_table {optional: true, patch: file, missing: zero, ignore_case: [files], unknown: warning, group_unknown: true}
    fields:
      uiIndex: u32
      usItem: &item {type: optional<ref<items>>, none: [0]}
      uiItemClass: u32
      bAttachmentSkillCheck: i8
      bAttachmentSkillCheckMod: i8

  attachment_slots:
    from: {files: "TableData/{,Items/}AttachmentSlots.xml", records: ATTACHMENTSLOTLIST/ATTACHMENTSLOT}
    key: uiSlotIndex
    <<: *engine_table
    fields:
      uiSlotIndex: u16
      szSlotName: string
      nasAttachmentClass: u64
      nasLayoutClass: u64
      usDescPanelPosX: u16
      usDescPanelPosY: u16
      fMultiShot: u8
      fBigSlot: u8
      ubPocketMapping: u8

  incompatible_attachments:
    from: {files: "TableData/{,Items/}IncompatibleAttachments.xml", records: INCOMPATIBLEATTACHMENTLIST/INCOMPATIBLEATTACHMENT}
    <<: *engine_table
    fields:
      itemIndex: *item
      incompatibleattachmentIndex: *item

  compatible_face_items:
    from: {files: "TableData/{,Items/}CompatibleFaceItems.xml", records: COMPATIBLEFACEITEMLIST/COMPATIBLEFACEITEM}
    <<: *engine_table
    fields:
      compatiblefaceitemIndex: *item
      itemIndex: *item

  launchables:
    doc: What each launcher fires.
    from: {files: "TableData/{,Items/}Launchables.xml", records: LAUNCHABLELIST/LAUNCHABLE}
    <<: *engine_table
    fields:
      launchableIndex: *item
      itemIndex: *item

  combinations:
    doc: What an item becomes once it has all of some attachments.
    from: {files: "TableData/{,Items/}AttachmentComboMerges.xml", records: ATTACHMENTCOMBOMERGELIST/ATTACHMENTCOMBOMERGE}
    key: uiIndex
    <<: *engine_table
    fields:
      uiIndex: u32
      usItem: *item
      usAttachment: {type: list<ref<items>>, from: "usAttachment*", none: [0]}
      usResult: *item

  transformations:
    from: {files: "TableData/{,Items/}Item_Transformations.xml", records: TRANSFORMATIONS_LIST/TRANSFORM}
    <<: *engine_table
    fields:
      usItem: *item
      usResult: {type: list<ref<items>>, from: "usResult*", none: [0]}
      usAPCost: u16
      iBPCost: i32
      szMenuRowText: string
      szTooltipText: string
