name: Dice Yut
uuid: 68669a08-5b79-477a-8695-06c1160779cd
source: Baekjoon Online Judge, problem 17825
# The terms of the original task are not known, so no author or licence is claimed.
license: unknown
limits:
  memory: 512
