# The edge of chaos of a deep tanh network: the variance of the weights at which gradients neither grow nor vanish,
# and the variance q that the pre-activations settle at.
#   rmtcert solve examples/edge-of-chaos.eq --set bias_variance=0.01,0.05,0.3
parameter bias_variance = 0.05
gaussian z
unknown q in [0.05, 5]
unknown weight_variance in [1, 5]

let h = sqrt(q)*z
q = bias_variance + weight_variance*E(tanh(h)^2)
1 = weight_variance*E(1/cosh(h)^4)
