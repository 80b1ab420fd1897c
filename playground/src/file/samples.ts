export const SAMPLES = new Map(
  Object.entries({
    'birds.csv': `name,wingspan,habitat
Barn owl,89,field
Grey heron,185,water
Kingfisher,25,water
Snowy owl,145,tundra
Wren,15,forest
`,
    'owls.html': `<html lang="en"><title>Owls</title>
<body style="font: 17px/1.6 Georgia, serif; margin: 1.5rem">
<h1>Owls</h1>
<p>Most owls hunt at night. Soft fringes on their feathers let them fly <em>almost without a sound</em>.</p>
<h2 id="snowy">The snowy owl</h2>
<p>The snowy owl hunts by day, because the Arctic summer has no night to wait for.</p>
`,
    'survey.json': `${JSON.stringify(
      {
        site: 'North marsh',
        counts: [
          { bird: 'Heron', seen: 4 },
          { bird: 'Osprey', seen: 1 },
        ],
      },
      null,
      2,
    )}\n`,
    'guide.md': `# A guide to the marsh

Come before sunrise, and keep to the [boardwalk](#getting-there).

## Getting there

Take the path behind the sluice. It floods in **early spring**.

## What to bring

- Binoculars
- Dry socks
`,
    'hides.yaml': `hides:
  - name: North tower
    seats: 6
    birds: [heron, osprey]
  - name: Reed hut
    seats: 2
    birds: [bittern]
`,
    'notes.txt': `Field notes

06:10 Mist on the marsh. Two herons by the sluice.
06:40 An osprey circles, dives and misses.
07:05 The osprey again, this time with a perch.
07:30 Rain. Home.
`,
  }),
)
