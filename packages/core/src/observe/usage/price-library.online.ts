import * as library from '@pydantic/genai-prices'

/** Imported, so that the app's bundler finds it. */
export const priceLibrary = (): typeof library => library
