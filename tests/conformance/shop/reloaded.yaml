use: [tabard.yaml]
tables: {weapons: {from: after.yaml}, prices: {from: after.yaml}, monsters: {from: after.yaml}}
