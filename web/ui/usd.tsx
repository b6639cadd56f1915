import { formatUsd } from './format-usd.ts'

/** An amount rounded for reading, with the exact one on hover. */
export const Usd = ({ amount }: { amount: string }) => (
  <data value={amount} title={`${amount} USD`}>
    {formatUsd(amount)}
  </data>
)
