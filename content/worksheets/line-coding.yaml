vary:
  error: [3, 4, 6, 7]
  word: [bad, box, dog, hop, top]
  flip: [12, 14, 22, 35, 43]
  bytes: [64B, 512B, 1KiB, 2KiB]
  mtu: [256, 512, 2048, 4096]
  reading: [11500, 11600, 11700, 11800]
questions:
  - ask: >
      A receiver's clock is @error% fast, and is set right at each edge. Work out the longest run that it can count, and check with
      [the figure](set:line-coding/clock-drift?error=@error). Is that enough for 8b/10b?
    answer: >
      The run times @error% must not pass half a bit, so it is {{ clock-drift.countable error=@error }} bits. That is enough, since
      8b/10b never sends more than five alike.
  - ask: >
      Send "@word" through [the encoder](set:line-coding/twin-words?message=@word). Copy the three words that are sent, and check the
      running disparity after each by counting ones and zeros. Where would it end if the first spelling were always sent?
    answer: >
      {{ twin-words.sent message=@word }}, which ends at {{ twin-words.last message=@word }}. With only the first spelling, each word
      with six ones adds 2, and it ends at {{ twin-words.last message=@word&balance=false }}.
  - ask: >
      From the further reading: [flip bit @flip](set:line-coding/damage-8b10b?flip=@flip). Which word is damaged, and at which does the decoder first object?
      Why can those differ?
    answer: >
      Word {{ damage-8b10b.wrong align=false&flip=@flip }} is damaged, and the alarm comes at word
      {{ damage-8b10b.alarm align=false&flip=@flip }}. If the damaged bits still spell a word, only the running disparity is
      wrong, and that shows at the next word whose spelling depends on it.
  - ask: >
      Send [@bytes of zeros](set:line-coding/scramble-or-code?bytes=@bytes) with each code, and note the longest runs. What is the
      longest that any data could cause with each?
    answer: >
      {{ scramble-or-code.coded bytes=@bytes }} with 8b/10b, and {{ scramble-or-code.scrambled bytes=@bytes }} with 64b/66b. With
      8b/10b the limit is five. Between data blocks it is {{ scramble-or-code.scrambled data=unlucky }}: a whole block, and one bit of a header.
  - ask: >
      SDR InfiniBand has four lanes of 2.5 Gb/s, and each packet carries 28 bytes besides its payload. Estimate the goodput in MB/s
      with @mtu bytes of payload in a packet. Check with [the figure](set:line-coding/code-ceiling?link.mtu=@mtu).
    answer: >
      4 × 2.5 Gb/s × 8/10 × @mtu/(@mtu + 28) ÷ 8 is {{ code-ceiling.napkin link.mtu=@mtu }}. The simulator gives
      {{ code-ceiling.simulated link.mtu=@mtu }}.
  - ask: >
      On a 100 Gb/s EDR link, perftest prints @reading "MB/sec", and means MiB/s. What is that in Gb/s? Is anything wrong? Check with
      [the converter](set:line-coding/rate-converter?amount=@reading&unit=mib).
    answer: >
      {{ rate-converter.gbit amount=@reading&unit=mib }}. EDR is named for its data rate, so no code is left to take off, and the
      link is within a few percent of full.
