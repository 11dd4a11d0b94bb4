# The Dyson system for a product of two square Gaussian matrices, at z = x + i*height.
# A sweep follows the solution from the guess, which suits x near 1.5.
#   rmtcert solve examples/dyson.eq --set x=1.5:6:10
parameter x, height = 0.01
complex unknown b near 0.8 - 0.6i
complex unknown d near 0.5 - 0.4i

let z = x + i*height
let gap = 1 - b*d
b = 1/(1 - d/gap)
d = 1/(z - b/gap)
require im(d) < 0    # the branch that is a Stieltjes transform
output density = -im(d)/pi
