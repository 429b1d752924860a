vary:
  entries: [32, 48, 96, 128]
  size: [384KiB, 640KiB, 768KiB, 896KiB]
  page: [16KiB, 64KiB]
questions:
  - ask: >
      Look at each of [the four familiar suspects](set:bandwidth-cliff/suspect-lineup), and sketch its line between nodes.
      Which reach the measured floor, and what rules them out?
    answer: >
      Registration and the bus reach it or come close. Both lower every size, and so lose the peak of
      {{ measured osu-bw-2007 rget 256KiB }}.
  - ask: >
      An adapter remembers @entries pages of 4 KiB. Where is the edge of its cliff? Check with
      [the figure](set:bandwidth-cliff/translation-cache?adapter.translationEntries=@entries), and read the bandwidth at 512 KiB.
    answer: >
      At @entries × 4 KiB. At 512 KiB it carries {{ translation-cache.rate adapter.translationEntries=@entries }}.
  - ask: >
      Read from [the figure](set:bandwidth-cliff/translation-cache?size=@size) how many pages of the third message of @size miss.
      Each miss stalls for {{ setting opteron-pcix adapter.translationMissCost }}. What share of the message's time is stalls?
    answer: >
      {{ translation-cache.misses size=@size }} misses stretch {{ translation-cache.unhindered size=@size }} to about
      {{ translation-cache.time size=@size }}, so stalls are {{ translation-cache.stalled size=@size }} of it.
  - ask: >
      How many pages does each of two adapters see when @size is striped over them? Do they fit in 64 entries? Find the bandwidth in
      [the figure](set:bandwidth-cliff/cliff-cures?size=@size).
    answer: >
      @size ÷ 8 KiB, which fits up to 512 KiB. Two adapters carry {{ cliff-cures.rate size=@size }}, and one carries
      {{ translation-cache.rate size=@size }}.
  - ask: >
      The benchmark is run again on pages of @page. Where is the edge if the adapter runs out of 64 entries, and where if something
      else runs out of 256 KiB? What does [each theory](set:bandwidth-cliff/deciding-experiment?memory.pageSize=@page) predict at 4 MiB?
    answer: >
      At 64 × @page, or still at 256 KiB. They predict {{ deciding-experiment.ifPages memory.pageSize=@page }} and
      {{ deciding-experiment.ifBytes memory.pageSize=@page }}.
