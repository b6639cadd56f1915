/**
 * One random value for the whole deployment, kept outside the table and the blob store. Secrets
 * that must be known again, and so cannot be stored as hashes, are derived from it.
 */
export type HostSecret = { read(): Promise<string> }
