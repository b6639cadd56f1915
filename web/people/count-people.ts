export const countPeople = (count: number) => `${count} ${count === 1 ? 'person' : 'people'}`
