/** Gives out each name once. One that is taken gets a number. */
export function uniqueNames(): (wanted: string) => string {
  const lastNumberByName = new Map<string, number>()
  return (wanted) => {
    let number = lastNumberByName.get(wanted) ?? 1
    let name = wanted
    while (lastNumberByName.has(name)) name = `${wanted}_${++number}`
    lastNumberByName.set(name, 1).set(wanted, number)
    return name
  }
}
