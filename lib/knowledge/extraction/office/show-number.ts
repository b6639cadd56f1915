/** Office shows 15 digits. The rest is the noise of binary fractions. */
export const showNumber = (value: number) =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(15)))
