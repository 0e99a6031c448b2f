// Functions are synchronous, so they can't wait for an import(). A require() is bundled too, but runs only when reached.

/** @returns {typeof import('re2js')} */
exports.loadRegexLibrary = () => require('re2js');
/** @returns {typeof import('yaml')} */
exports.loadYamlLibrary = () => require('yaml');
/** @returns {typeof import('bcryptjs')} */
exports.loadBcryptLibrary = () => require('bcryptjs');
/** @returns {typeof import('csv-parse/sync')} */
exports.loadCsvLibrary = () => require('csv-parse/sync');
/** @returns {typeof import('iconv-lite')} */
exports.loadCharsetLibrary = () => require('iconv-lite');
