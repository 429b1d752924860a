vary:
  size: [8KiB, 16KiB, 32KiB, 64KiB]
  late: [30, 40, 60, 80]
  copy: [1000, 3000, 4000, 6000]
  nodes: [32, 48, 96, 128]
  fresh: [32KiB, 128KiB, 256KiB]
questions:
  - ask: >
      A core copies {{ setting ddr cpu.copyRate }}. Work out how long the two copies of an eager message of @size take.
      Then read the whole time from [the timeline](set:eager-vs-rendezvous/one-message?size=@size). What is the rest spent on?
    answer: >
      The copies take {{ one-message.copying size=@size }} of {{ one-message.time size=@size }}. Nearly all the rest is the data
      crossing the buses and the link.
  - ask: >
      The receiver of 1 KiB is @late µs late. When may the sender reuse its buffer
      [under eager](set:eager-vs-rendezvous/one-message?size=1KiB&receiver.late=@late), and when
      [under RPUT](set:eager-vs-rendezvous/rendezvous?size=1KiB&receiver.late=@late)? Explain the difference.
    answer: >
      After {{ one-message.senderFree size=1KiB&receiver.late=@late }}, and after
      {{ one-message.senderFree size=1KiB&receiver.late=@late&protocol=rput }}. The eager sender needs only its own copy. RPUT cannot
      write until the receiver has said where.
  - ask: >
      An empty message takes {{ crossover.latency }}, and a core copies @copy MB/s. Estimate the best eager limit, and then find it
      with [the crossover](set:eager-vs-rendezvous/crossover), setting the copy speed yourself.
    answer: >
      Latency times copy speed is {{ crossover.estimate cpu.copyRate=@copy }}. The simulated curves cross at
      {{ crossover.crossing cpu.copyRate=@copy }}.
  - ask: >
      A job has @nodes nodes, each with 8 ranks and 16 GiB. Each rank keeps 64 buffers of 12 KiB for every rank on another node.
      What share of a node's memory is that? Check it with [the figure](set:eager-vs-rendezvous/eager-memory).
    answer: >
      8 ranks × 8 × (@nodes − 1) peers × 64 × 12 KiB, which is {{ eager-memory.share nodes=@nodes }} of 16 GiB.
  - ask: >
      In [the race](set:eager-vs-rendezvous/fresh-buffer-race?size=@fresh), how long does InfiniBand need for @fresh from a fresh
      buffer, and from a reused one? Which of the two does a benchmark report?
    answer: >
      {{ fresh-buffer-race.infiniband size=@fresh }} and {{ fresh-buffer-race.infiniband size=@fresh&buffers=reused }}. A benchmark
      reuses its buffer, so it reports the second.
  - ask: >
      Two ranks [swap @size](set:eager-vs-rendezvous/deadlock?size=@size), and the eager limit is {{ swap.limit }}.
      How long does it take in each of the three orders? Which would you write, and why?
    answer: >
      Sending first takes {{ swap.time size=@size }}, taking turns {{ swap.time size=@size&order=turns }}, and posting the receive first
      {{ swap.time size=@size&order=post-first }}. Write the last: it finishes at every size, and both arrays travel at once.
