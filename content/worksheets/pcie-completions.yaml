vary:
  start: [16, 48, 80, 96, 112]
  lanes: [2, 4, 16]
  completion: [64, 128]
  payload: [256, 512, 1024]
  trip: [0.8, 1, 1.5, 2]
  adapter: [fdr, edr, hdr, ndr]
questions:
  - ask: >
      An adapter reads 512 bytes from address @start, and the host cuts them wherever the address is a multiple of 128. List the data in each completion,
      and work out what share of their bytes is overhead. Check with [the figure](set:pcie-completions/one-dma-read?size=512), setting
      the start address yourself.
    answer: >
      {{ one-dma-read.pieces size=512&dma.offset=@start }} bytes. Each brings 20 more, so
      {{ one-dma-read.share size=512&dma.offset=@start }} is overhead.
  - ask: >
      A gen1 slot has @lanes lanes, and its host returns completions of @completion bytes. Work out the most that an adapter can read,
      and check it with [the steps](set:pcie-completions/slot-ladder?pcie.lanes=@lanes). Why is the last step lower still?
    answer: >
      @lanes × 2.5 × 8/10 × @completion ÷ (@completion + 20) is {{ slot-ladder.bound pcie.lanes=@lanes&pcie.completionSize=@completion }}.
      Acknowledgements and clock symbols leave {{ slot-ladder.read pcie.maxReadRequest=512&pcie.lanes=@lanes&pcie.completionSize=@completion }}.
  - ask: >
      Max Payload Size goes from 128 to @payload bytes on a gen1 x8 host that returns 128-byte completions. Predict the rates of reads and
      of writes, and then [look](set:pcie-completions/reads-beside-writes?pcie.maxPayload=128). Does the node send faster, or receive faster?
    answer: >
      Reads stay at {{ reads-beside-writes.read pcie.maxPayload=@payload }}. Writes rise from {{ reads-beside-writes.write pcie.maxPayload=128 }}
      to {{ reads-beside-writes.write pcie.maxPayload=@payload }}, close to 16 × @payload ÷ (@payload + 24). Writes are how a node receives.
  - ask: >
      A round trip takes @trip µs, and an adapter has 2 tags and asks for 256 bytes at a time. Estimate how fast it reads. Then use
      [the figure](set:pcie-completions/reads-in-flight?bus.latency=@trip) to find about how many tags fill the bus.
    answer: >
      At most 2 × 256 bytes every @trip µs. The simulator gives {{ reads-in-flight.rate bus.latency=@trip }}, since a tag also stays taken
      while its data arrives. About {{ reads-in-flight.enough bus.latency=@trip }} tags fill the bus.
  - ask: >
      What does [this adapter](set:pcie-completions/any-slot?machine=@adapter) deliver in its usual slot, and in gen2 x8? Name the
      bottleneck in each.
    answer: >
      {{ any-slot.rate machine=@adapter }}, held back by the {{ any-slot.limit machine=@adapter }}, and
      {{ any-slot.rate machine=@adapter&pcie.gen=2&pcie.lanes=8 }}, held back by the {{ any-slot.limit machine=@adapter&pcie.gen=2&pcie.lanes=8 }}.
