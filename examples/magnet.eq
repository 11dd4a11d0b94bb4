# The magnetisation of the Curie-Weiss magnet: one solution at high temperature, and three at low.
#   rmtcert solve examples/magnet.eq --set beta=0.5:2:7
parameter beta, h = 0.05
unknown m in [-1, 1]
m = tanh(beta*m + h)
