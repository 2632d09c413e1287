/** In the cache. Each name there starts with its content's hash, by which a purge finds it. */
export const SNAPSHOT_FOLDER = 'snapshots'
