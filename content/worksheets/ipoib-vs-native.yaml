vary:
  cost: [3, 4, 5, 6]
  cores: [4, 8, 16]
  mtu: [1000, 1500, 2044]
  packets: [2, 4, 8]
questions:
  - ask: >
      An IPoIB packet carries 1,992 bytes of data. Its interrupt takes 1.1 µs, its checksum 1 µs and the protocol @cost µs, all on one
      core. Estimate the goodput, and check with [the figure](set:ipoib-vs-native/ipoib-ledger?tcp.receiveCost=@cost). What would a
      link twice as fast give?
    answer: >
      1,992 B ÷ (2.1 + @cost) µs. The simulator gives {{ ipoib-core-load.rate tcp.receiveCost=@cost }}, and a faster link gives the
      same.
  - ask: >
      One of a receiver's @cores cores is full, one is half busy and the rest are idle. What does a monitor print? Check with
      [the figure](set:ipoib-vs-native/ipoib-core-load?cpu.cores=@cores). Is the CPU the limit?
    answer: >
      150% ÷ @cores. The simulator gives {{ ipoib-core-load.average cpu.cores=@cores }}. Yes: the full core sets the pace.
  - ask: >
      At [an MTU of @mtu](set:ipoib-vs-native/larger-packets?mtu=@mtu), read how long the link and the receiver's kernel each need for
      64 KiB. Work out the goodput from the right one of the two. Why does twice the MTU not give twice the goodput?
    answer: >
      The link needs {{ ipoib-mtu.link mtu=@mtu }} and the kernel {{ ipoib-mtu.kernel mtu=@mtu }}. 65,536 B divided by the longer is
      {{ ipoib-mtu.rate mtu=@mtu }}. Larger packets save only the work for each packet, and every byte must still be checked and copied.
  - ask: >
      Start from [one interrupt for @packets packets](set:ipoib-vs-native/offloads?tcp.coalescing=@packets), and note the goodput.
      From the bars, predict whether checksum offload or large send will add more. Then try each.
    answer: >
      It starts at {{ ipoib-cures.rate tcp.coalescing=@packets }}. Checksum offload gives
      {{ ipoib-cures.rate tcp.coalescing=@packets&tcp.checksumOffload=true }}, since it shortens both the sender's bar and the kernel's.
      Large send shortens only the sender's, and gives {{ ipoib-cures.rate tcp.coalescing=@packets&tcp.largeSend=true }}.
