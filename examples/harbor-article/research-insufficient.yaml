# Invented research, with model-labelled quality scores. Only the first item can be relied on.
- url: https://survey.example/skerry-harbor/2025
  title: Soundings of Skerry Harbor
  type: official_statistics
  summary: The channel's depth, two years after it was dredged.
  quality_score: 92
  retrieve_time: 2026-03-01T16:40:00Z
  manifest_reference: run-1/item-1
  file: retrieved/survey.txt

# It says the right thing, but its quality is under the case's minimum of 40.
- url: https://dockside-gossip.example/posts/mud
  title: Mud, money and who you know
  type: blog
  summary: An anonymous post about the dredging contract.
  quality_score: 15
  retrieve_time: 2026-03-01T16:42:00Z
  manifest_reference: run-1/item-2
  text: |
    Here is the word on the fuel dock.

    Tidewell Dredging removed only 104,000 cubic meters of silt.

# A search result that nobody opened. There is a summary, and no text to check it against.
- url: https://search.example/results/skerry-ferry
  summary: The island ferry canceled 212 sailings in 2025 because of low water.
