# State evolution for the lasso, with delta measurements for each coordinate and a threshold of alpha*tau.
# A coordinate of the signal takes each value in `signal` with the matching probability.
#   rmtcert solve examples/lasso.eq --set alpha=1:2:5
parameter delta = 0.64, noise = 0.2, alpha = 1.5
list signal = [-1, 0, 1]
list probability = [0.064, 0.872, 0.064]
gaussian z
unknown tau in [0.01, 10]

let observed = signal + tau*z
let shrunk = relu(observed - alpha*tau) - relu(-observed - alpha*tau)
output mse = sum(probability*E((shrunk - signal)^2))
output nonzero = sum(probability*E(step(abs(observed) - alpha*tau)))
tau^2 = noise + mse/delta
