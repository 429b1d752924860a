vary:
  small: [8, 16, 32]
  large: [256KiB, 512KiB, 1MiB]
  wire: [5, 10, 20]
  machine: [edr, ndr]
  buffer: [4KiB, 16KiB, 32KiB]
questions:
  - ask: Send [@small bytes](set:first-message/message-path?size=@small). How long is the trip one way, which part works longest, and for what share of the time is the link sending?
    answer: '{{ message-path.time size=@small }}. The adapter works longest, and the link is sending for {{ message-path.link size=@small }} of the time.'
  - ask: Post [a send of @buffer](set:first-message/post-and-poll?size=@buffer). When does `ibv_post_send` return, and when may the program first overwrite its buffer? Why not sooner?
    answer: 'It returns after {{ post-and-poll.posted size=@buffer }}, and the completion comes after {{ post-and-poll.completed size=@buffer }}. Until then the program cannot know that the adapter has finished with the buffer.'
  - ask: The fixed cost is {{ half-bandwidth.fixed }} and the bandwidth {{ half-bandwidth.peak }}. Estimate the time for @large, then [check it](set:first-message/message-path?size=@large). Which term matters?
    answer: 'The fixed cost plus size ÷ bandwidth comes within a hundredth of the simulated {{ message-path.time size=@large }}. The second term is nearly all of it.'
  - ask: Lengthen the path, so that the wire and switch take [@wire µs](set:first-message/half-bandwidth?link.latency=@wire). The fixed cost was {{ half-bandwidth.fixed }} when they took {{ setting sdr link.latency }}. Work out the new fixed cost and half size.
    answer: '{{ half-bandwidth.fixed link.latency=@wire }} × {{ half-bandwidth.peak link.latency=@wire }} is {{ half-bandwidth.estimate link.latency=@wire }}. The simulator finds {{ half-bandwidth.half link.latency=@wire }}.'
  - ask: Compare [the machine @machine](set:first-message/half-bandwidth?machine=@machine) with the one of 2006. Which has improved more, latency or bandwidth, and what has that done to the half size?
    answer: 'Latency went from {{ half-bandwidth.latency }} to {{ half-bandwidth.latency machine=@machine }}, and bandwidth from {{ half-bandwidth.peak }} to {{ half-bandwidth.peak machine=@machine }}. Bandwidth improved more, so the half size grew from {{ half-bandwidth.half }} to {{ half-bandwidth.half machine=@machine }}.'
