-- One row per block of an item's bitmap.
SELECT bitmap AS id, block, {{ words }} FROM {{ base }}
