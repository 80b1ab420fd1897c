const { bindForm, boolean, createStore, defineParams, list, number, oneOf, string } = hpurl

const store = createStore(
  defineParams({
    q: string({ default: '' }),
    weight: number({ min: 0 }),
    rare: boolean({ default: false }),
    active: oneOf(['day', 'night'], { default: 'day' }),
    seasons: list(string(), { separator: ',', default: ['summer'] }),
    places: list(string(), { key: 'place', default: [] }),
  }),
  { adopt: true },
)

bindForm(document.querySelector('form'), store)
store.subscribe((values) => {
  document.querySelector('output').textContent = JSON.stringify(values)
})
