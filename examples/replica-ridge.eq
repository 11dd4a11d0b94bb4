# The replica-symmetric saddle point of ridge regression with alpha samples for each dimension. The features have
# the variances omega, and the teacher has unit variance in each direction.
#   rmtcert solve examples/replica-ridge.eq --set alpha=0.5:2:7
parameter alpha = 0.5, ridge = 0.1, noise = 0.25
list omega = [3, 1, 0.2]
unknown V near 5
unknown q near 1
unknown m near 1

output error = noise + mean(omega) - 2*m + q
let V_hat = alpha/(1 + V)
let q_hat = alpha*error/(1 + V)^2
let gain = omega/(ridge + V_hat*omega)
V = mean(gain)
m = V_hat*mean(omega*gain)
q = mean((q_hat + V_hat^2*omega)*gain^2)
require V > 0
