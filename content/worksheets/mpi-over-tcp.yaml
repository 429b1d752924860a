vary:
  latency: [5, 10, 20]
  buffer: [12KiB, 16KiB, 20KiB]
  size: [8KiB, 32KiB, 64KiB, 128KiB]
  cost: [0.1, 0.15, 0.4, 0.5]
questions:
  - ask: >
      Read the round trip of [a path of @latency µs](set:mpi-over-tcp/socket-buffer?link.latency=@latency&tcp.window=@buffer). Work out
      what a buffer of @buffer allows, and what buffer would end the pauses. Check both with the figure.
    answer: >
      The round trip is {{ socket-buffer.roundTrip link.latency=@latency }}. The buffer divided by that is a little over the simulator's
      {{ socket-buffer.rate link.latency=@latency&tcp.window=@buffer }}, which counts whole packets. The rate times the round trip is
      {{ socket-buffer.product link.latency=@latency }}.
  - ask: >
      What do [a stream and a ping-pong of @size](set:mpi-over-tcp/stream-or-ping-pong?size=@size) get over plain TCP? Turn each rate
      into a time for one message. What is the difference close to?
    answer: >
      {{ stream-or-ping-pong.stream size=@size }} and {{ stream-or-ping-pong.pingPong size=@size }}. The times differ by about one
      latency, which is {{ run time latency toe-10g 1 stack=tcp }}.
  - ask: >
      A library spends an extra @cost ns on each byte. How much later than TCP is it at 20 MiB, and at 160 MiB? Check with
      [the figure](set:mpi-over-tcp/gap-suspects?mpi.tcpByteCost=@cost). What share of the rate does it lose at each size?
    answer: >
      The size times @cost ns, which the simulator gives as {{ gap-suspects.first mpi.tcpByteCost=@cost }} and
      {{ gap-suspects.last mpi.tcpByteCost=@cost }}. It loses {{ gap-suspects.gap mpi.tcpByteCost=@cost }} of the rate at both.
  - ask: >
      MPI's gap might come from a handshake, a small socket buffer or an extra copy. Which of them do
      [the dots](set:mpi-over-tcp/gap-suspects) rule out, and how? Describe a run that would tell the other two apart.
    answer: >
      The handshake: a cost per message adds the same time at every size, and the measured extra time grows from
      {{ gap-suspects.firstExtra }} to {{ gap-suspects.lastExtra }}. A much larger socket buffer for MPI would cure a small buffer, and
      do nothing for a copy.
