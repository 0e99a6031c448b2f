/** Other dependencies are bundled, since one file loads much faster than hundreds. These can't be. */
export const unbundled = ['electron', 'fs-native-extensions'];

/** Each bundle carries the licences of what is in it. */
export const license = { fileName: 'third-party-licenses.md' };
