vary:
  ranks: [6, 10, 12, 14]
  size: [128KiB, 512KiB]
  slipped: [16KiB, 32KiB, 128KiB]
  perNode: [2, 8]
questions:
  - ask: >
      One step of 32 KiB takes {{ collective-race.step }}. Estimate the time for a pipeline to reduce @size over @ranks ranks, then
      check with [the race](set:collectives/collective-race?ranks=@ranks&size=@size). Does it beat the binomial tree?
    answer: >
      (@ranks − 2 + @size ÷ 32 KiB) steps make {{ collective-race.estimate ranks=@ranks&size=@size }}. The simulator gives
      {{ collective-race.pipeline ranks=@ranks&size=@size }}, and the tree takes {{ collective-race.binomial ranks=@ranks&size=@size }}.
  - ask: >
      How many steps does a ring need for an allreduce over @ranks ranks? Time it against recursive doubling
      [at 8 bytes](set:collectives/allreduce?ranks=@ranks&size=8) and [at @size](set:collectives/allreduce?ranks=@ranks&size=@size), and
      explain the change.
    answer: >
      2 × (@ranks − 1). At 8 bytes only steps count: the ring takes {{ collective-race.ring operation=allreduce&ranks=@ranks&size=8 }}
      against {{ collective-race.recursive-doubling operation=allreduce&ranks=@ranks&size=8 }}. At @size bytes count, and it sends fewer:
      {{ collective-race.ring operation=allreduce&ranks=@ranks&size=@size }} against
      {{ collective-race.recursive-doubling operation=allreduce&ranks=@ranks&size=@size }}.
  - ask: >
      This question and the next need the further reading. On [the map](set:collectives/reduce-map?size=@slipped), what does line 357 call for 8 ranks and @slipped? How many segments is
      that, and what does mending the line save?
    answer: >
      A pipeline of 32 KiB segments: one segment up to 32 KiB, and four at 128 KiB. It takes
      {{ run time reduce ddr @slipped nodes=8&collective.algorithm=pipeline }}, and the binary tree
      {{ run time reduce ddr @slipped nodes=8&collective.algorithm=binary&collective.segmentSize=32KiB }}.
  - ask: >
      Sixteen ranks run @perNode to a node, and one number passes down the line from rank 15 to rank 0. How many of its steps cross the
      network [when each node is filled](set:collectives/rank-latency?perNode=@perNode), and how many when ranks are dealt in turn? Add up
      the latencies.
    answer: >
      Filled, 16 ÷ @perNode − 1 steps cross, for {{ rank-latency.line perNode=@perNode }} in all. Dealt, all 15 do, for
      {{ rank-latency.line perNode=@perNode&placement=deal }}.
