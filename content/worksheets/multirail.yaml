vary:
  speed: [0.1, 0.25, 0.5, 0.75]
  size: [16KiB, 64KiB, 128KiB, 256KiB]
  traffic: [single, stream, peers, pairs]
  lanes: [2, 4, 16]
  ranks: [3, 4, 5, 6]
questions:
  - ask: >
      For [this traffic](set:multirail/rail-policies?traffic=@traffic), note the times under binding, alternating by peer, round
      robin and even striping. Which leave a rail idle, and why? Alternating by peer is in the lesson's further reading.
    answer: >
      {{ rail-policies.binding traffic=@traffic }}, {{ rail-policies.alternating traffic=@traffic }},
      {{ rail-policies.round-robin traffic=@traffic }} and {{ rail-policies.even traffic=@traffic }}. To fill both rails, binding needs
      several senders, alternating several peers or senders, and round robin several messages. Striping needs only a large one.
  - ask: >
      Rail 1 carries {{ adaptive-stripes.alone }}, and rail 2 has @speed of its speed. Work out the best share of a message for
      rail 1, and what even and weighted striping deliver. Check with [the figure](set:multirail/adaptive-stripes?rails.policy=weighted&rails.secondRailSpeed=@speed). Unequal rails are in the further reading.
    answer: >
      The share is 1 ÷ (1 + @speed), or {{ adaptive-stripes.share rails.policy=weighted&rails.secondRailSpeed=@speed }}. Even striping
      gives twice the slower rail, {{ adaptive-stripes.last rails.policy=even&rails.secondRailSpeed=@speed }}, and weighted gives the
      sum, {{ adaptive-stripes.last rails.policy=weighted&rails.secondRailSpeed=@speed }}.
  - ask: >
      Read the times of [a message of @size](set:multirail/rails-by-size?size=@size) on one rail and on two. From those two alone,
      estimate the part that no number of rails would remove.
    answer: >
      Twice the time on two rails, less the time on one: about {{ rails-by-size.fixed size=@size }}. The other
      {{ rails-by-size.moving size=@size }} is halved, so two rails are {{ rails-by-size.gain size=@size }} as fast.
  - ask: >
      An SDR adapter sits in [a slot of @lanes lanes](set:multirail/ports-or-adapters?pcie.lanes=@lanes). What do two ports carry, and
      two adapters? Which would you buy?
    answer: >
      {{ ports-or-adapters.ports pcie.lanes=@lanes }} and {{ ports-or-adapters.adapters pcie.lanes=@lanes }}. A port is enough only if
      the slot can feed both links, which takes 16 lanes here.
  - ask: >
      Four nodes of @ranks ranks each run an all-to-all. How many messages leave one node? Its adapter starts one every
      {{ setting ddr adapter.sendCost }}: estimate the time, and check with [the queue](set:multirail/adapter-queue?workload=allToAll&ranks=@ranks).
    answer: >
      @ranks ranks × 3 × @ranks peers on other nodes is {{ adapter-queue.sends ranks=@ranks }} messages. The simulator takes
      {{ adapter-queue.time ranks=@ranks }}, a little over the estimate, since the last message must still arrive.
