types:
  slot: {fields: {item: ref<weapons>, weight: u8}}
  stats: {fields: {health: u16, speed: u8}}
tables:
  chests:
    from: {files: chests.csv, skip: 1}
    key: number
    fields:
      number: u8
      slots: {type: list<slot>, numbered: {item: "Item#", weight: "Prob#"}}
      spares: {type: list<slot>, split: [";", ","]}
      run: {type: list<slot>, split: [" ", " "]}
  monsters:
    from: {files: monsters.csv, header: [1, 2], continued: true}
    key: id
    fields: {id: string, stats: stats, drops: list<slot>}
  classes:
    from: {files: classes.csv, transpose: true}
    key: id
    fields: {id: string, health: u16}
