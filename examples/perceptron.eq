# The storage capacity alpha of the perceptron with weights of plus and minus one, as Krauth and Mezard predicted it:
# the load at which the replica-symmetric entropy vanishes. The proof is of this solution, not of the prediction.
#   rmtcert solve examples/perceptron.eq --digits 25
gaussian z
unknown alpha near 0.8
unknown q near 0.55
unknown psi near 2.5

let field = sqrt(psi)*z
let margin = sqrt(q/(1 - q))*z
let entropy = E(log(2*cosh(field))) + alpha*E(lognormcdf(margin)) - psi*(1 - q)/2
q = E(tanh(field)^2)
psi = alpha/(1 - q)*E(hazard(margin)^2)
entropy = 0
