const collator = new Intl.Collator(undefined, { numeric: true })

export const sortedByName = <Named extends { name: string }>(things: Named[]) =>
  things.toSorted((one, other) => collator.compare(one.name, other.name))

export function matching<Found extends { name: string; email: string }>(
  people: Found[],
  search: string,
) {
  const wanted = search.trim().toLowerCase()
  const found = people.filter(({ name, email }) =>
    `${name} ${email}`.toLowerCase().includes(wanted),
  )
  return sortedByName(found)
}
